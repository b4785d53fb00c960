/* Shorthand for tables of MwOption. Not installed. */
#pragma once

#include <mapwright/option.h>

#define FIELDS(...) ((const MwOption[]){__VA_ARGS__, {0}})
#define LIST_OF(...)                                                                               \
    .type = MW_OPTION_LIST, .items = &(const MwOption)                                             \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define OBJECT_OF(table) .type = MW_OPTION_OBJECT, .fields = (table)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define INTEGER .type = MW_OPTION_INT
#define BOOLEAN .type = MW_OPTION_BOOL
#define REQUIRED .required = TRUE
