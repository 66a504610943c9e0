#include "load/fingerprint.h"

#include <string.h>

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/fields/scene_fields.h"

typedef struct {
    Loader *loader;
    GChecksum *checksum;
    GHashTable *key_digests; // long runs of keys are hashed once, however many share them
} Fingerprint;

static void add_bytes(GChecksum *checksum, const void *bytes, size_t size) {
    g_checksum_update(checksum, bytes, (gssize)size);
}

static void add_text(GChecksum *checksum, const char *text) {
    add_bytes(checksum, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void add_keys(GChecksum *checksum, const Value *value) {
    for (int i = 0; i < value->count; i++) {
        add_bytes(checksum, &value->keys[i].time, sizeof(double));
        add_bytes(checksum, &value->keys[i].value, sizeof(vec3s));
    }
}

static void add_value(Fingerprint *fingerprint, const Value *value) {
    const int header[] = {(int)value->form, value->count, value->ease,
                          value->smooth + value->closed, value->scalar};
    add_bytes(fingerprint->checksum, header, sizeof header);
    if (value->count <= 4) {
        add_keys(fingerprint->checksum, value);
        return;
    }
    char *digest = g_hash_table_lookup(fingerprint->key_digests, value->keys);
    if (!digest) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
        add_keys(checksum, value);
        digest = g_strdup(g_checksum_get_string(checksum));
        g_hash_table_insert(fingerprint->key_digests, (Key *)value->keys, digest);
    }
    add_text(fingerprint->checksum, digest);
}

static void add_fields(Fingerprint *fingerprint, const Field *fields, const char *object);

static void add_member(Fingerprint *fingerprint, const Field *field, const void *member) {
    GChecksum *checksum = fingerprint->checksum;
    if (field->type == &type_named)
        add_text(checksum, *(const char *const *)member);
    if (field->type == &type_mesh)
        member = &((const MeshChoice *)member)->mesh;
    if (field->table) {
        add_fields(fingerprint, field->table->fields, member);
        add_fields(fingerprint, field->table->derived, member);
    } else if (field->type->is_pointer) {
        add_text(checksum, g_hash_table_lookup(fingerprint->loader->identities,
                                               *(const void *const *)member));
    } else if (field->storage == STORE_VALUE) {
        add_value(fingerprint, member);
    } else {
        add_bytes(checksum, member, field->size);
    }
}

static void add_fields(Fingerprint *fingerprint, const Field *fields, const char *object) {
    for (const Field *field = fields; field && field->name; field++) {
        const char *member = object + field->offset;
        int count = field->size > 0;
        if (field->count_offset) {
            memcpy(&member, member, sizeof member);
            memcpy(&count, object + field->count_offset, sizeof count);
            add_bytes(fingerprint->checksum, &count, sizeof count);
        }
        for (int i = 0; i < count; i++, member += field->size)
            add_member(fingerprint, field, member);
    }
}

static int compare_digests(const void *first, const void *second) {
    return strcmp(((const AssetFile *)first)->digest, ((const AssetFile *)second)->digest);
}

// Side files too, in an order that hangs on neither their folder nor the scene's layout.
static void add_files(Fingerprint *fingerprint) {
    g_autoptr(GList) files =
        g_list_sort(g_hash_table_get_values(fingerprint->loader->files), compare_digests);
    for (const GList *link = files; link; link = link->next)
        if (!link->prev || compare_digests(link->prev->data, link->data) != 0)
            add_text(fingerprint->checksum, ((const AssetFile *)link->data)->digest);
}

static char *hash_scene(Loader *loader, const Scene *scene, bool with_files) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GHashTable) key_digests = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Fingerprint fingerprint = {loader, checksum, key_digests};
    add_member(&fingerprint, &(Field){.type = &type_block, .table = &scene_table}, scene);
    if (with_files)
        add_files(&fingerprint);
    return g_strdup(g_checksum_get_string(checksum));
}

char *compute_fingerprint(Loader *loader, const Scene *scene) {
    return hash_scene(loader, scene, true);
}

char *fingerprint_of_fields(Loader *loader, const Scene *scene) {
    return hash_scene(loader, scene, false);
}
