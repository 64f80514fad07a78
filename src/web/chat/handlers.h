/* The JSON routes of conversations, facts and feedback. */
#pragma once

#include "web/routes.h"

Handler api_chat;
Handler api_conversations, api_conversation, api_conversation_rename, api_conversation_delete;
Handler api_facts, api_fact_delete;
Handler api_feedback_give, api_feedback_list, api_feedback_approve, api_feedback_dismiss, api_feedback_retire;
