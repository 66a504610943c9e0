// The field tables as text for people. The caller frees what these return.
#pragma once

// docs/reference.md
char *reference_page(void);

// Paragraphs about each field whose path ends in `topic`, such as "radius" or "shape.radius", and
// about a form of value, such as "keys". Returns NULL if there is none.
char *reference_explain(const char *topic);

// The name of a field or a form that `topic` may be a slip for, or NULL. It is not to be freed.
const char *reference_suggest(const char *topic);
