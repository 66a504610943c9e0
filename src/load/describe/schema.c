#include "load/describe/schema.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "load/data/source.h"
#include "load/fields/effect_fields.h"
#include "load/fields/emitter_fields.h"
#include "load/fields/points_and_kinds.h"
#include "load/fields/scene_fields.h"
#include "load/paths/travel.h"
#include "load/types/text_types.h"
#include "load/types/value_forms.h"
#include "load/yaml/spelling.h"

// Quoted numbers and fractions such as 1/60 are text to an editor.
static const char NUMERIC_TEXT[] = "^[-+]?[0-9.]+([eE][-+]?[0-9]+)?(/[0-9.]+)?$";

static json_t *number_new(double number) {
    bool whole = number == floor(number) && fabs(number) < 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

// Gives the field's range to every number in a type's schema.
static void add_range(json_t *schema, const Field *field) {
    json_t *type = json_object_get(schema, "type");
    const char *name = json_is_string(type) ? json_string_value(type) : "";
    if (g_str_equal(name, "number") || g_str_equal(name, "integer")) {
        double least = 0;
        double most = 0;
        field_range(field, &least, &most);
        json_object_update_new(
            schema, json_pack("{s[Os]sssoso}", "type", type, "string", "pattern", NUMERIC_TEXT,
                              field->above_least ? "exclusiveMinimum" : "minimum",
                              number_new(least), "maximum", number_new(most)));
    }
    if (json_object_get(schema, "items"))
        add_range(json_object_get(schema, "items"), field);
    const json_t *options = json_object_get(schema, "anyOf");
    for (size_t i = 0; i < json_array_size(options); i++)
        add_range(json_array_get(options, i), field);
}

static json_t *words_new(const char *const *words) {
    json_t *list = json_array();
    for (; *words; words++)
        json_array_append_new(list, json_string(*words));
    return json_pack("{so}", "enum", list);
}

static json_t *reference_to(const char *definition) {
    return json_pack("{ss+}", "$ref", "#/definitions/", definition);
}

static json_t *constant_schema(const Field *field) {
    if (field->type == &type_ease)
        return reference_to("ease");
    if (field->type == &type_preset) {
        g_auto(GStrv) names = embedded_preset_names();
        return words_new((const char *const *)names);
    }
    if (field->choices)
        return words_new(field->choices);
    g_autofree char *text = g_strdelimit(g_strdup(field->type->schema), "'", '"');
    json_t *schema = json_loads(text, 0, NULL);
    add_range(schema, field);
    return schema;
}

static json_t *closed_map(json_t *properties) {
    return json_pack("{sssosb}", "type", "object", "properties", properties, "additionalProperties",
                     false);
}

static json_t *form_new(json_t *properties, json_t *required) {
    json_t *form = closed_map(properties);
    json_object_set_new(form, "required", required);
    return form;
}

static json_t *map_of(json_t *entry) {
    return json_pack("{ssso}", "type", "object", "additionalProperties", entry);
}

static void add_forms(json_t *options, Forms forms, json_t *constant) {
    json_auto_t *keys = map_of(json_incref(constant));
    json_object_set_new(keys, "minProperties", json_integer(1));
    json_array_append(options, forms & OVER_LIFE ? keys : constant);
    if (forms & RANDOM) {
        json_array_append_new(options,
                              form_new(json_pack("{sOsO}", "min", constant, "max", constant),
                                       json_pack("[ss]", "min", "max")));
        json_array_append_new(options, form_new(json_pack("{s{sssOsi}}", "pick", "type", "array",
                                                          "items", constant, "minItems", 1),
                                                json_pack("[s]", "pick")));
    }
    if (forms & (KEYED | OVER_LIFE))
        json_array_append_new(
            options, form_new(json_pack("{sOsoso}", "keys", keys, "ease", reference_to("ease"),
                                        "path", words_new(key_paths)),
                              json_pack("[s]", "keys")));
    for (const Source *const *source = sources; forms & KEYED && *source; source++)
        json_array_append_new(options, reference_to((*source)->name));
}

static json_t *value_schema(const Field *field) {
    if (!field->forms && !field->keyword)
        return constant_schema(field);
    json_auto_t *constant = constant_schema(field);
    json_t *options = json_array();
    add_forms(options, field->forms, constant);
    if (field->keyword)
        json_array_append_new(options, json_pack("{ss}", "const", field->keyword));
    return json_pack("{so}", "anyOf", options);
}

static json_t *json_of(const Node *node) {
    double number = 0;
    if (node->type == NODE_LIST) {
        json_t *list = json_array();
        for (int i = 0; i < node->count; i++)
            json_array_append_new(list, json_of(node->entries[i].value));
        return list;
    }
    if (g_str_equal(node->text, "true") || g_str_equal(node->text, "false"))
        return json_boolean(*node->text == 't');
    return spelling_number(node->text, &number) ? number_new(number) : json_string(node->text);
}

static void add_default(json_t *schema, const char *fallback) {
    g_autoptr(GPtrArray) arena = arena_new();
    Problems *problems = problems_new();
    const Node *node = document_parse(arena, problems, NULL, fallback, strlen(fallback));
    if (node && node->type != NODE_MAP)
        json_object_set_new(schema, "default", json_of(node));
    problems_free(problems);
}

static json_t *table_schema(const Table *table);

static json_t *field_schema(const Field *field) {
    json_t *schema = NULL;
    if (field->table)
        schema =
            field->table == &emitter_table ? reference_to("emitter") : table_schema(field->table);
    else
        schema = value_schema(field->type == &type_points ? &point_field : field);
    if (field->type == &type_points)
        json_array_append_new(json_object_get(schema, "anyOf"), table_schema(&travel_table));
    if (field->type->holds_names)
        schema = map_of(schema);
    else if (field->takes_one)
        schema = json_pack("{s[{sssO}o]}", "anyOf", "type", "array", "items", schema, schema);
    else if (field->count_offset)
        schema = json_pack("{ssso}", "type", "array", "items", schema);
    json_object_set_new(schema, "description", json_string(field->help));
    if (field->default_yaml)
        add_default(schema, field->default_yaml);
    return schema;
}

static json_t *table_schema(const Table *table) {
    json_t *properties = json_object();
    for (const Field *field = table->fields; field->name; field++)
        json_object_set_new(properties, field->name, field_schema(field));
    if (!table->shorthand)
        return closed_map(properties);
    return json_pack("{s[oo]}", "anyOf", closed_map(properties),
                     constant_schema(table_find(table, table->shorthand)));
}

static json_t *source_schema(const Source *source) {
    json_t *required = json_array();
    for (const Field *field = source->table->fields; field->name; field++)
        if (field->required)
            json_array_append_new(required, json_string(field->name));
    json_t *schema = table_schema(source->table);
    json_object_set_new(schema, "required", required);
    return schema;
}

json_t *schema_new(void) {
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "fulmen scene");
    json_object_update_new(schema, table_schema(&scene_table));
    json_object_update_new(
        schema, json_pack("{s{s{}}s{soso}}", "patternProperties", "^(x-|\\$schema$)", "definitions",
                          "ease", words_new(ease_names), "emitter", table_schema(&emitter_table)));
    for (const Source *const *source = sources; *source; source++)
        json_object_set_new(json_object_get(schema, "definitions"), (*source)->name,
                            source_schema(*source));
    return schema;
}
