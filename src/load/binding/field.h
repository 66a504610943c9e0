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

// What a member's C type says about how to store a number, a vector or a colour in it.
typedef enum { STORE_OTHER, STORE_INT, STORE_FLOAT, STORE_DOUBLE, STORE_VEC3, STORE_VALUE } Storage;

// The forms that a Value takes besides a constant.
typedef enum {
    RANDOM = 1,    // {min, max} and {pick}
    KEYED = 2,     // {keys, ease, path}
    OVER_LIFE = 4, // {0: A, 1: B} or {keys, ease, path}, and no constant
    ANY_FORM = RANDOM | KEYED,
} Forms;

// How one sort of field is read and described.
typedef struct {
    const char *noun;   // "a number"
    const char *schema; // of a constant, in JSON with ' for "
    // Reports what is wrong and returns false.
    bool (*bind)(Loader *loader, const Field *field, const Node *node, void *member);
    // Reads one constant, for the types that a Value can hold.
    bool (*read)(Loader *loader, const Field *field, const Node *node, vec3s *value);
    bool by_reference; // the member is a pointer, which loader_identify has been told about
} FieldType;

extern const FieldType type_number;   // float, double or Value
extern const FieldType type_integer;  // int or int64_t
extern const FieldType type_vector;   // vec3s or Value; [x, y] has z = 0
extern const FieldType type_position; // the same, or the name of a point
extern const FieldType type_axis;     // a vector made 1 long; zero is refused
extern const FieldType type_size;     // a number for all axes, [x, y] (z = x) or [x, y, z]
extern const FieldType type_extent;   // the same, but [x, y] has z = 0
extern const FieldType type_angles;   // [x, y, z], or a number for z alone
extern const FieldType type_color;    // vec3s or Value
extern const FieldType type_bool;
extern const FieldType type_choice; // an enum that indexes `choices`
extern const FieldType type_ease;
extern const FieldType type_name;  // const char *
extern const FieldType type_block; // a struct that `table` describes
extern const FieldType
    type_named; // with FIELDS: a map of such structs, which begin with their names

// A map of the file while it is bound to its struct.
typedef struct {
    Loader *loader;
    const Table *table;
    const Node *map; // with a kind's fields merged in
    Place place;
    void *object;
    bool sound; // it holds no mistake so far
    // While it is being bound, the Fields that are wrong or that an unknown key may stand for.
    GPtrArray *doubtful;
} Block;

// Writing a field is a mistake unless this holds. It sees the fields before the table's `finish`.
typedef struct {
    // "with `facing: velocity`". A mistake in a field that is named here puts the check off.
    const char *words;
    bool (*holds)(const Block *block);
} Condition;

enum { MOST_TYPES = 10 };

struct Field {
    const char *name;
    const FieldType *type;
    size_t offset, size;
    Storage storage;
    size_t count_offset; // of the int that counts a list or a map of names; 0 for a single value

    const char *default_yaml; // the default, as YAML; NULL leaves the member zero
    const char *help;

    const char *unit;
    double least, most; // of each component, or with type_named of the count; see field_range
    bool above_least;   // `least` itself is refused
    Forms forms;
    const char *const *choices; // ends with NULL
    const Table *table;
    const char *keyword;   // accepted in place of a value; the member then gets its default
    const char *otherwise; // the default in words, where `finish` works it out
    bool required;
    const Condition *only;
    // These two go by the table's first field, which must be a choice.
    unsigned types; // TYPE(A) | TYPE(B): the field applies to no others
    const char
        *by_type[MOST_TYPES]; // replaces `default_yaml`; a block's lies under what is written
};

struct Table {
    size_t size;           // of the struct
    const Field *fields;   // ends with a null name
    const Field *derived;  // members that only `finish` sets, for the fingerprint; may be NULL
    const char *shorthand; // the field that a bare word stands for, as in `shape: sphere`
    // Merges other fields under the written ones. Returns NULL after a mistake.
    const Node *(*inherit)(Loader *loader, const Node *map);
    // Cross-field rules and derived members. Runs unless a mistake left a member without a value.
    void (*finish)(Block *block);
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
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define TYPE(type) (1U << (type))

const Field *table_find(const Table *table, const char *name);

// Whether the field is a map whose keys the user chooses.
bool field_holds_names(const Field *field);

// A field that states no range has that of MOST_MAGNITUDE.
void field_range(const Field *field, double *least, double *most);

// "a, b or c": the choices whose bits are set. The caller frees it.
char *field_list_choices(const Field *field, unsigned bits);

// "from 0 to 1", and "a number, {min, max} or {pick}". The caller frees them.
char *field_describe_range(const Field *field);
char *field_describe(const Field *field);

// Binds one field of `object`; a null `node` gives it the default.
bool bind_field(Loader *loader, const Field *field, const Node *node, void *object);

// In these, `name` may lead into nested blocks: "shape.radius".

// What the user wrote for a field, or NULL.
const Node *block_get(const Block *block, const char *name);

// Whether the user wrote the field's keyword.
bool block_has_keyword(const Block *block, const char *name);

// Whether the words name a doubtful field, so that what they say may follow from another mistake.
bool block_doubts(const Block *block, const char *words);

// Reports a mistake at a field, or at the block if the field was not written, unless the block
// doubts the message. Returns false.
bool block_error(Block *block, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

// If the block's own field was written, reports "'NAME' only applies WORDS", unless it holds its
// default or is switched off, or came from a kind or an anchor and matters to another user of that.
void block_refuse(const Block *block, const char *name, const char *words);

// Zeroed memory that lives as long as the scene.
void *block_allocate(const Block *block, size_t count, size_t size);

Value constant_new(Arena *arena, vec3s value);
Value block_constant(const Block *block, vec3s value);
