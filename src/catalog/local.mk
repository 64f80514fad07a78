include src/catalog/values/local.mk
