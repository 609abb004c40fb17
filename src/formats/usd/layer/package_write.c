/* A .usdz is a zip archive without compression, in which each entry's data starts at a multiple of 64 bytes. libzip
 * does not say where data will start, so the headers are written here. */
#include "formats/usd/layer/assets.h"

enum { ALIGNMENT = 64, LOCAL_HEADER = 0x04034b50, CENTRAL_HEADER = 0x02014b50, END_RECORD = 0x06054b50 };
enum { ZIP_VERSION = 10, FIRST_DAY_OF_1980 = 0x21, PADDING_FIELD = 0x1986, FIELD_HEADER_BYTES = 4 };

/* What both of an entry's headers have. */
typedef struct __attribute__((packed)) Description {
    uint16_t version, flags, method, time, date;
    uint32_t crc, stored_bytes, bytes;
    uint16_t name_bytes, extra_bytes;
} Description;

typedef struct __attribute__((packed)) CentralHeader {
    uint32_t signature;
    uint16_t made_by;
    Description description;
    uint16_t comment_bytes, disk, inner_attributes;
    uint32_t outer_attributes, offset;
} CentralHeader;

typedef struct __attribute__((packed)) EndRecord {
    uint32_t signature;
    uint16_t disk, directory_disk, entries_here, entries;
    uint32_t directory_bytes, directory_offset;
    uint16_t comment_bytes;
} EndRecord;

static CentralHeader write_entry(BrnUsd *usd, const BrnUsdPackageEntry *entry, BrnOutput *output) {
    uint64_t offset = brn_output_size(output), size = 0;
    Description d = {ZIP_VERSION, .date = FIRST_DAY_OF_1980, .name_bytes = (uint16_t)strlen(entry->name)};
    for (size_t i = 0; i < entry->piece_count; i++) {
        size += entry->pieces[i].size;
        d.crc = brn_usd_load_codecs(usd)->crc32(d.crc, entry->pieces[i].data, entry->pieces[i].size);
    }
    d.stored_bytes = d.bytes = (uint32_t)size;
    uint16_t padding = (uint16_t)(-(offset + 4 + sizeof d + d.name_bytes + FIELD_HEADER_BYTES) % ALIGNMENT);
    const uint16_t field[(FIELD_HEADER_BYTES + ALIGNMENT) / 2] = {PADDING_FIELD, padding};
    d.extra_bytes = FIELD_HEADER_BYTES + padding;
    brn_output_write(output, &(uint32_t){LOCAL_HEADER}, 4);
    brn_output_write(output, &d, sizeof d);
    brn_output_write(output, entry->name, d.name_bytes);
    brn_output_write(output, field, d.extra_bytes);
    for (size_t i = 0; i < entry->piece_count; i++)
        brn_output_write(output, entry->pieces[i].data, entry->pieces[i].size);
    d.extra_bytes = 0;
    return (CentralHeader){CENTRAL_HEADER, ZIP_VERSION, d, .offset = (uint32_t)offset};
}

void brn_usd_package_write(BrnUsd *usd, const BrnUsdPackageEntry *entries, size_t count, BrnOutput *output) {
    CentralHeader *headers = BRN_USD_NEW(usd, CentralHeader, count);
    for (size_t i = 0; i < count; i++)
        headers[i] = write_entry(usd, &entries[i], output);
    uint64_t directory = brn_output_size(output);
    for (size_t i = 0; i < count; i++) {
        brn_output_write(output, &headers[i], sizeof *headers);
        brn_output_write(output, entries[i].name, strlen(entries[i].name));
    }
    uint64_t end = brn_output_size(output);
    if (end >= UINT32_MAX || count >= UINT16_MAX)
        brn_format_fail(usd->job, BRN_UNSUPPORTED,
                        "would be over 4 GiB or 65,534 files, which a .usdz cannot be; name it .usdc");
    EndRecord record = {END_RECORD, .entries_here = (uint16_t)count, .entries = (uint16_t)count,
                        .directory_bytes = (uint32_t)(end - directory), .directory_offset = (uint32_t)directory};
    brn_output_write(output, &record, sizeof record);
}
