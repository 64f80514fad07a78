/* Joins tables to the rows in hand as formulas come to need them. */
#include "base/array.h"
#include "english/names.h"
#include "semantic/compiler.h"

static JoinNode *
add_node(Compiler *compiler, Select *select, JoinKind join, const Table *table, const char *alias)
{
    JoinNode node = { table, select_join_table(select, join, table, alias) };
    return arena_copy(compiler->arena, &node);
}

Scope
scope_of_table(Compiler *compiler, const Query *query, const Table *table)
{
    Select *select = select_new(compiler->tree, NULL);
    return (Scope){ compiler, query, select, add_node(compiler, select, JOIN_COMMA, table, NULL),
                    .time = query->time };
}

static Expr *
keys_match(const Compiler *compiler, Hop hop, const JoinNode *start, const JoinNode *end)
{
    Expr *match = NULL;
    for (guint i = 0; i < hop.key->from_columns->len; i++) {
        const Column *from = hop.key->from_columns->pdata[i];
        const Column *to = hop.key->to_columns->pdata[i];
        Expr *equal =
            sql_operator(compiler->tree, "=", sql_column(end->relation, (hop.forward ? to : from)->name),
                         sql_column(start->relation, (hop.forward ? from : to)->name), NULL);
        match = sql_and(compiler->tree, match, equal);
    }
    return match;
}

/* For a table that is in the query twice: "manager" where the key is manager_id. */
static const char *
alias_for(const Compiler *compiler, Hop hop)
{
    const Column *column = hop.key->from_columns->pdata[0];
    return hop.forward ? arena_take(compiler->arena, g_strdelimit(name_without_id(column->name), " ", '_'))
                       : NULL;
}

static JoinNode *
adopt(const Compiler *compiler, JoinNode *parent, JoinNode *child, Hop hop)
{
    child->hop = hop;
    parent->children = list_append(compiler->arena, parent->children, child);
    return child;
}

JoinNode *
scope_join_tested(Scope *scope, JoinNode *parent, Hop hop)
{
    Compiler *compiler = scope->compiler;
    if (scope->tested == NULL)
        scope->tested = select_new(compiler->tree, scope->select);
    JoinNode *child = add_node(compiler, scope->tested, JOIN_CROSS, hop_end(hop), alias_for(compiler, hop));
    select_where(scope->tested, keys_match(compiler, hop, parent, child));
    scope->tested_parents = list_append(compiler->arena, scope->tested_parents, parent);
    return adopt(compiler, parent, child, hop);
}

static JoinNode *
follow(Scope *scope, JoinNode *parent, Hop hop)
{
    Compiler *compiler = scope->compiler;
    FOR_EACH (JoinNode, child, &parent->children) {
        if (child->hop.key == hop.key && child->hop.forward == hop.forward)
            return child;
    }
    gboolean fans_out = hop_fans_out(hop);
    if (fans_out && scope->many == MANY_TESTED) {
        JoinNode *tested = scope_join_tested(scope, parent, hop);
        select_where(scope->tested, compile_child_unmarked(scope, tested));
        return tested;
    }
    if (fans_out && scope->many == MANY_REFUSED)
        compiler_fail(compiler, "each row of %s has many of %s, so there is no one value to take",
                      parent->table->display, hop_end(hop)->display);
    JoinKind join = fans_out && scope->many == MANY_JOINED ? JOIN_INNER : JOIN_OUTER;
    JoinNode *child =
        add_node(compiler, parent->relation->select, join, hop_end(hop), alias_for(compiler, hop));
    child->relation->on = keys_match(compiler, hop, parent, child);
    child->optional = join == JOIN_OUTER;
    adopt(compiler, parent, child, hop);
    if (fans_out)
        child->relation->on =
            sql_and(compiler->tree, child->relation->on, compile_child_unmarked(scope, child));
    return child;
}

static const Path *
find_path(Compiler *compiler, const Table *from, Entity to)
{
    const Path *path = path_find(compiler->context, from, to);
    if (path == NULL)
        compiler_fail(compiler, "no keys lead from %s to %s", from->display, to.table->display);
    else if (path->rival != NULL)
        compiler_fail(compiler, "there are two ways from %s to %s, via %s and via %s", from->display,
                      to.table->display, key_name(compiler->arena, path->chosen),
                      key_name(compiler->arena, path->rival));
    for (guint i = 0; path != NULL && i < path->hops.len; i++)
        compiler_note_inferred(compiler, "key",
                               ((const Hop *)path->hops.pdata[i])->key->from_columns->pdata[0]);
    return path;
}

/* After a failure, a table that is not joined at all lets the work go on. */
static JoinNode *
stand_in(Compiler *compiler, const Table *table)
{
    return add_node(compiler, select_new(compiler->tree, NULL), JOIN_COMMA, table, NULL);
}

/* Follows all but the last `spared` hops. */
static JoinNode *
walk(Scope *scope, const Path *path, guint spared)
{
    JoinNode *node = scope->root;
    for (guint i = 0; i + spared < path->hops.len; i++)
        node = follow(scope, node, *(const Hop *)path->hops.pdata[i]);
    return node;
}

static const Path *
path_from_root(const Scope *scope, Entity entity)
{
    if (scope->root != NULL)
        return find_path(scope->compiler, scope->root->table, entity);
    compiler_fail(scope->compiler, "a value of %s is used for whole groups, but is none of the dimensions",
                  entity.table->display);
    return NULL;
}

JoinNode *
scope_reach(Scope *scope, Entity entity)
{
    const Path *path = path_from_root(scope, entity);
    return path != NULL ? walk(scope, path, 0) : stand_in(scope->compiler, entity.table);
}

Expr *
scope_column(Scope *scope, Entity entity, const Column *column, gboolean *may_be_null)
{
    const Path *path = path_from_root(scope, entity);
    const Hop *last = path != NULL ? list_at(path->hops, path->hops.len - 1) : NULL;
    guint place = 0;
    /* A key to a row that the user may not see must not tell that row's key. */
    gboolean is_in_key = last != NULL && last->forward && !table_hides_rows(entity.table) &&
                         g_ptr_array_find(last->key->to_columns, column, &place) &&
                         ((const Column *)last->key->from_columns->pdata[place])->type == column->type;
    if (is_in_key)
        column = last->key->from_columns->pdata[place];
    const JoinNode *node =
        path != NULL ? walk(scope, path, is_in_key) : stand_in(scope->compiler, entity.table);
    if (may_be_null != NULL)
        *may_be_null = node->optional || (column->nullable && !array_has(column->table->primary_key, column));
    return sql_column(node->relation, column->name);
}

Scope
scope_of_related(Scope *scope, JoinNode *anchor, Entity related)
{
    Compiler *compiler = scope->compiler;
    Select *select =
        select_new(compiler->tree, anchor->relation->select == scope->tested ? scope->tested : scope->select);
    Scope inner = { compiler, scope->query, select,
                    add_node(compiler, select, JOIN_COMMA, related.table, NULL), .many = MANY_JOINED };
    const Path *path = find_path(compiler, related.table, (Entity){ anchor->table, related.via });
    if (path == NULL || path->hops.len == 0) {
        compiler_fail(compiler, "no key was named that leads from %s to itself", related.table->display);
        return inner;
    }
    Hop last = *(const Hop *)path->hops.pdata[path->hops.len - 1];
    JoinNode *before = walk(&inner, path, 1);
    select_where(select, keys_match(compiler, last, before, anchor));
    /* The inner query reaches the outer row through this node, and joins to it in the outer query. */
    JoinNode *outer = arena_copy(compiler->arena, anchor);
    adopt(compiler, before, outer, last);
    inner.many = MANY_REFUSED;
    return inner;
}

Expr *
scope_end_test(Scope *scope, Expr *test)
{
    Compiler *compiler = scope->compiler;
    if (scope->tested == NULL)
        return test;
    FOR_EACH (JoinNode, parent, &scope->tested_parents) {
        for (guint i = parent->children.len; i-- > 0;) {
            if (((const JoinNode *)parent->children.pdata[i])->relation->select == scope->tested)
                parent->children = list_without(compiler->arena, parent->children, i);
        }
    }
    Select *tested = g_steal_pointer(&scope->tested);
    scope->tested_parents = (List){ 0 };
    select_add_item(tested, sql_integer(compiler->tree, 1), NULL);
    select_where(tested, test);
    return sql_call(compiler->tree, "exists", sql_subquery(tested), NULL);
}
