/* ifcZIP: a zip archive with one model in it. */
#include "formats/modules/ifc/model.h"

#include "base/file.h"

#include <limits.h>
#include <strings.h>
#include <zip.h>

/* macOS adds a hidden namesake of each file. */
static bool is_model(const char *name) {
    return name && !strcasecmp(brn_path_extension(name), ".ifc") && strncmp(brn_path_name(name), "._", 2) != 0;
}

static zip_uint64_t find_model(BrnFormatJob *job, zip_t *zip) {
    zip_uint64_t found = 0, count = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++)
        if (is_model(zip_get_name(zip, (zip_uint64_t)i, 0))) {
            found = (zip_uint64_t)i;
            count++;
        }
    if (count != 1)
        brn_format_fail(job, BRN_UNSUPPORTED, "holds %llu .ifc files, and needs one; unpack it and name the model",
                        (unsigned long long)count);
    return found;
}

BrnBytes brn_ifc_unpack(BrnFormatJob *job, BrnBytes file) {
    if (file.size < 4 || memcmp(file.data, "PK\3\4", 4) != 0)
        return file;
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(file.data, file.size, 0, &error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!zip)
        brn_format_fail(job, BRN_CORRUPT, "is a damaged zip archive (%s); copy or export it again",
                        zip_error_strerror(&error));
    zip_uint64_t index = find_model(job, zip);
    zip_stat_t info;
    zip_file_t *entry = zip_stat_index(zip, index, 0, &info) ? NULL : zip_fopen_index(zip, index, 0);
    if (!entry)
        brn_format_fail(job, BRN_CORRUPT, "its model cannot be unpacked (%s); export it again", zip_strerror(zip));
    if (info.size > INT_MAX)
        brn_format_fail(job, BRN_UNSUPPORTED,
                        "unpacks to over 2 GiB, the most that IfcOpenShell reads; export it in parts");
    /* The checksum is tested on reading past the end. */
    uint8_t *text = BRN_KEEP(job->worker, uint8_t, info.size + 1);
    if (zip_fread(entry, text, info.size) != (zip_int64_t)info.size || zip_fread(entry, text + info.size, 1) != 0)
        brn_format_fail(job, BRN_CORRUPT, "its packed model is damaged; copy or export it again");
    (void)zip_fclose(entry);
    zip_discard(zip);
    return (BrnBytes){text, info.size};
}
