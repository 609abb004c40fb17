/* Making the model and package handles, for the rest of the compiler. */
#ifndef BRN_COMPILE_PACKAGE_H
#define BRN_COMPILE_PACKAGE_H

#include "compile/work.h"

/* Reads a file as it is, so a package gives its preview. */
BrnStatus brn_model_read(const char *path, const BrnOpenOptions *given, BrnModel **out, BrnError *err);
BrnStatus brn_model_open_to_reduce(const char *const *paths, uint32_t count, const BrnBuildOptions *options,
                                   BrnModel **out, BrnError *err);
/* As brn_model_open_files, but CAD files are tessellated as they were for `like`, unless that is NULL. */
BrnStatus brn_model_open_like(const char *const *paths, uint32_t count, BrnOpenOptions options, const BrnPackage *like,
                              BrnModel **out, BrnError *err);

/* A package with no payload yet. It takes a reference to the model. */
BrnStatus brn_package_create(BrnModel *model, BrnPackage **out, BrnError *err);
/* Opens the package's reader on bytes that outlast it. */
BrnStatus brn_package_attach(BrnPackage *package, BrnBytes payload, BrnError *err);
/* The package in a file that brn_model_read has read. */
BrnStatus brn_package_from_model(BrnModel *model, BrnPackage **out, BrnError *err);

/* For a package whose payload is in memory or mapped. */
bool brn_package_blob_equals(const BrnPackage *package, BrnBlob blob, BrnBytes bytes);

/* Chooses the preview, and writes the package if `path` is not NULL. Runs inside a job, and abandons it on failure. */
void brn_package_finish(BrnWorker *worker, BrnWork *work, BrnPackage *package, const char *path);

#endif
