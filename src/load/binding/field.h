// A field is declared once, as a row of a table. The row feeds parsing, checking, --set, the
// fingerprint, the JSON Schema, `fulmen help` and the reference page.
//
//     #define OWNER Bloom
//     static const Field bloom_fields[] = {
//         {FIELD(strength, type_number), "0.5", "How much glow.", RANGE(0, 100), .forms = KEYED},
//         {0},
//     };
//     #undef OWNER
#pragma once

#include <stddef.h>

#include "base/value.h"
#include "load/yaml/document.h"

typedef struct Field Field;
typedef struct Table Table;
typedef struct Loader Loader;
typedef struct Block Block;

// What a member's C type says about how to store a number, a vector or a colour in it.
typedef enum { STORE_OTHER, STORE_INT, STORE_FLOAT, STORE_DOUBLE, STORE_VEC3, STORE_VALUE } Storage;

// The forms that a Value takes besides a constant.
typedef enum {
    RANDOM = 1,    // {min, max} and {pick}
    KEYED = 2,     // {keys, ease, path}
    OVER_LIFE = 4, // {0: A, 1: B} or {keys, ease, path}, and no constant
    ANY_FORM = RANDOM | KEYED,
} Forms;

// How a field's value is written, read and described. Each is named type_NAME. They have nothing to
// do with the `type` of a shape, a force or a bolt, which is called its variant here.
typedef struct {
    const char *noun;   // "a number"
    const char *schema; // of a constant, in JSON with ' for "
    // Reports what is wrong and returns false.
    bool (*bind)(Loader *loader, const Field *field, const Node *node, void *member);
    // Reads one constant, for the types that a Value can hold.
    bool (*read)(Loader *loader, const Field *field, const Node *node, vec3s *value);
    // What to add to the message about a node that was refused; NULL, or may return NULL.
    const char *(*hint)(const Field *field, const Node *node);
    bool is_pointer;     // the member is a pointer, which loader_identify has been told about
    bool holds_names;    // it is a map whose keys the user chooses
    bool spreads_number; // a bare number fills all three components
    bool takes_points;   // the name of a point stands for that point's value
    bool never_negative; // unless the field states a range
} FieldType;

// Writing a field is a mistake unless this holds. It sees the fields before the table's `finish`.
typedef struct {
    const char *words; // "with `facing: velocity`"
    bool (*holds)(const Block *block);
    // The fields that decide it. A mistake in one of them, or a --set of one, waives the condition.
    // A name may lead into nested blocks, with * for any entry of a map of names: "emitters.*.lit".
    const char *const *depends_on;
} Condition;

enum { MOST_VARIANTS = 10 };

struct Field {
    const char *name;
    const FieldType *type;
    size_t offset, size;
    Storage storage;
    size_t count_offset; // of the int that counts a list or a map of names; 0 for a single value

    const char *default_yaml; // NULL leaves the member zero; a block's lies under what is written
    const char *help;

    const char *unit;
    double least, most; // of each component, or with type_named of the count; see field_range
    bool above_least;   // `least` itself is refused
    Forms forms;
    const char *const *choices; // ends with NULL
    const Table *table;
    const char *keyword;       // accepted in place of a value; the member then gets its default
    const char *otherwise;     // the default in words, where `finish` works it out
    const char *mistaken_name; // what other programs call the field
    const char *file_hint;     // ends the message when a file's name is written for a word
    const char *keys_hint;     // ends the message when it is given keys, which it does not take
    bool required;
    bool takes_one;      // a list of places, for which one place may stand
    bool outermost_only; // a top-level field that a scene inside an effect does without
    const Condition *only;
    // A table whose first field is a choice, such as a bolt's `type`, has one variant for each.
    unsigned variants; // VARIANT(A) | VARIANT(B): the field applies to no others
    const char *default_by_variant[MOST_VARIANTS]; // replaces `default_yaml`
};

// What to say about a field that people expect in a block, but that is written in another way.
typedef struct {
    const char *const *names;
    const char *advice;
} Lookalike;

struct Table {
    size_t size;           // of the struct
    const Field *fields;   // ends with a null name
    const Field *derived;  // members that only `finish` sets, for the fingerprint; may be NULL
    const char *shorthand; // the field that a bare word stands for, as in `shape: sphere`
    // The field that gathers the overrides that are meant for the scene inside the block.
    const char *passes_on;
    // Merges other fields under the written ones. Returns false after a mistake.
    bool (*inherit)(Block *block);
    // Cross-field rules and derived members. Runs unless a mistake left a member without a value.
    void (*finish)(Block *block);
    bool is_top_level; // it may hold the keys of other tools
    Lookalike lookalike;
};

#define STORAGE_OF(member)                                                                         \
    _Generic((member), int                                                                         \
             : STORE_INT, float                                                                    \
             : STORE_FLOAT, double                                                                 \
             : STORE_DOUBLE, vec3s                                                                 \
             : STORE_VEC3, Value                                                                   \
             : STORE_VALUE, default                                                                \
             : STORE_OTHER)
#define MEMBER(member) (((OWNER *)0)->member)

// Each of these begins a row, which goes on with the default and the help.
#define FIELD_AS(yaml_name, member, its_type)                                                      \
    .name = (yaml_name), .type = &(its_type), .offset = offsetof(OWNER, member),                   \
    .size = sizeof(__typeof__(MEMBER(member))), .storage = STORAGE_OF(MEMBER(member)),             \
    .count_offset = 0
#define FIELD(member, its_type) FIELD_AS(#member, member, its_type)
// A pointer and a count: a list of any type or, with type_named, a map sorted by name.
#define FIELDS_AS(yaml_name, member, count, its_type)                                              \
    .name = (yaml_name), .type = &(its_type), .offset = offsetof(OWNER, member),                   \
    .size = sizeof(*MEMBER(member)), .storage = STORAGE_OF(*MEMBER(member)),                       \
    .count_offset = offsetof(OWNER, count)
#define FIELDS(member, count, its_type) FIELDS_AS(#member, member, count, its_type)
// A field with no member of its own; its type is handed the whole struct.
#define UNSTORED(yaml_name, its_type) .name = (yaml_name), .type = &(its_type), .count_offset = 0

#define RANGE(from, to) .least = (from), .most = (to)
#define ABOVE(from, to) .least = (from), .most = (to), .above_least = true
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CHOICES(...) .choices = NAMES(__VA_ARGS__)
#define VARIANT(choice) (1U << (choice))

const Field *table_find(const Table *table, const char *name);

// Whether the field is one nested struct, such as an emitter's `shape`.
static inline bool field_is_block(const Field *field) {
    return field->table && !field->type->holds_names;
}

static inline bool field_is_list(const Field *field) {
    return field->count_offset && !field->type->holds_names;
}

// A field that states no range has that of MOST_MAGNITUDE.
void field_range(const Field *field, double *least, double *most);
