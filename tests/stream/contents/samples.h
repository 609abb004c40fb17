/* Models of one triangle in several places, and streams of their packages. */
#ifndef BRN_TEST_STREAM_CONTENTS_SAMPLES_H
#define BRN_TEST_STREAM_CONTENTS_SAMPLES_H

#include "compile/handles.h"
#include "formats/models.h"

#include <burin/check.h>
#include <burin/compile.h>
#include <burin/contents.h>

/* The bytes of the images: 0 and 2 are the same PNG, and 1 is a WebP. */
#define WEBP_IMAGE "RIFF1234WEBPVP8 pixels"

/* A glTF file with those nodes, of which the first is the scene, and those materials. Mesh 0, "Triangle", has the
 * corners (0, 0, 0), (2, 0, 0) and (0, 2, 0), and accessor 0 also serves to place three instances. ' stands for ". */
const char *sample_file(const char *name, const char *nodes, const char *materials);
BrnModel *open_model(const char *path);
/* These two audit what they build. */
BrnPackage *build_in_memory(BrnModel *model); /* Closes the model. */
const char *build_to_file(const char *input, const char *name, int threads);

BrnStream *stream_file(const char *path);
BrnStream *stream_package(BrnPackage *package);
BrnStreamFrame update(BrnStream *stream);

/* Updates until the call is true. A stream that is settled must have nothing to wait for. */
#define AWAIT(stream, call)                                                                                            \
    for (bool settled = false; !(call); settled = update(stream).settled)                                              \
    assert_false(settled)

/* A line for each node: its depth in spaces, "name/class/id first+count", and " set|name|value" for each row. */
void assert_tree(BrnStream *stream, const char *expected);

#endif
