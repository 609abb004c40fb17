/* burin_usd.so: the compression of .usdc, and the archives of .usdz. The caller provides all memory that a file sizes.
 */
#include "formats/modules/exchange.h"

#include <lz4.h>
#include <stdio.h>
#include <string.h>
#include <zip.h>
#include <zlib.h>

static uint32_t checksum(uint32_t crc, const void *data, size_t size) { return (uint32_t)crc32_z(crc, data, size); }

/* The second read reaches the end, where libzip compares the checksum. */
static bool extract(zip_t *zip, zip_uint64_t index, const BrnZipEntry *entry, char problem[BRN_ZIP_PROBLEM_BYTES]) {
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    bool whole = file && zip_fread(file, entry->data, entry->size) == (zip_int64_t)entry->size &&
                 zip_fread(file, &(char){0}, 1) == 0;
    const zip_error_t *error = file ? zip_file_get_error(file) : zip_get_error(zip);
    if (!whole)
        (void)snprintf(problem, BRN_ZIP_PROBLEM_BYTES, "%.150s: %s", entry->name,
                       zip_error_code_zip(error) ? zip_error_strerror((zip_error_t *)error)
                                                 : "it is not of the size that it declares");
    if (file)
        zip_fclose(file);
    return whole;
}

static bool visit(zip_t *zip, zip_uint64_t index, BrnZipEntry *entry, char problem[BRN_ZIP_PROBLEM_BYTES]) {
    zip_stat_t info;
    if (zip_stat_index(zip, index, ZIP_FL_ENC_RAW, &info)) {
        (void)snprintf(problem, BRN_ZIP_PROBLEM_BYTES, "%s", zip_strerror(zip));
        return false;
    }
    if (!entry->name) {
        *entry = (BrnZipEntry){.name_bytes = strlen(info.name) + 1, .size = info.size};
        return true;
    }
    (void)snprintf(entry->name, entry->name_bytes, "%s", info.name);
    return extract(zip, index, entry, problem);
}

static int64_t unzip(const void *archive, size_t size, BrnZipEntry *entries, uint64_t count,
                     char problem[BRN_ZIP_PROBLEM_BYTES]) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(archive, size, 0, &error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    int64_t total = zip ? zip_get_num_entries(zip, 0) : -1;
    for (int64_t i = 0; i < total && (uint64_t)i < count; i++)
        total = visit(zip, (zip_uint64_t)i, &entries[i], problem) ? total : -1;
    if (zip) {
        zip_discard(zip);
    } else {
        (void)snprintf(problem, BRN_ZIP_PROBLEM_BYTES, "%s", zip_error_strerror(&error));
        zip_source_free(source);
    }
    zip_error_fini(&error);
    return total;
}

const BrnUsdCodecs brn_usd_codecs = {LZ4_compress_default, LZ4_decompress_safe, LZ4_compressBound, checksum, unzip};
