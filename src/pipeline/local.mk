include src/pipeline/schema/local.mk
