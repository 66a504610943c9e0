#include "load/binding/field.h"

#include <string.h>

#include "scene/limits.h"

const Field *table_find(const Table *table, const char *name) {
    for (const Field *field = table->fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

void field_range(const Field *field, double *least, double *most) {
    bool stated = field->most > field->least;
    *least = stated ? field->least : -MOST_MAGNITUDE;
    *most = stated ? field->most : MOST_MAGNITUDE;
    if (!stated && field->type->never_negative)
        *least = 0;
}
