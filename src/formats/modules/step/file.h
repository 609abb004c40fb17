/* A STEP file's shapes, and what its other entities say about them. This header is C++ only. */
#ifndef BRN_FORMATS_MODULES_STEP_FILE_H
#define BRN_FORMATS_MODULES_STEP_FILE_H

#include "formats/modules/step/bridge.h"

#include <TopoDS_Shape.hxx>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

namespace step {

using Color = std::array<double, 4>;
using ShapeKey = const TopoDS_TShape *; /* The same wherever a shape is placed. */

inline ShapeKey key_of(const TopoDS_Shape &shape) { return shape.TShape().get(); }

/* Entities are known by their #number. */
struct Item {
    uint32_t entity = 0;
    std::string name;
};

struct Occurrence {
    uint32_t entity, product;
    std::string name;   /* Empty if the exporter made it up. */
    TopoDS_Shape shape; /* The product's, placed in the parent. */
    json_t *properties;
};

struct Product {
    std::string name, id;
    std::vector<Occurrence> occurrences;
    json_t *properties = nullptr;
};

/* A colour that holds only below all of some occurrences. */
struct Override {
    std::vector<uint32_t> occurrences;
    ShapeKey shape; /* NULL: all of it. */
    Color color;
};

/* A solid or surface model as the file has it, to find what the kernel lost of it. */
struct Expected {
    Item item;
    ShapeKey shape; /* NULL if all of it is lost. */
    std::string problem;
    std::vector<std::pair<uint32_t, std::string>> faces; /* Each with the kernel's complaint, if any. */
};

struct File {
    std::string schema;
    std::vector<std::pair<uint32_t, TopoDS_Shape>> roots; /* Each with its product, or 0. */
    std::unordered_map<uint32_t, Product> products;
    std::unordered_map<ShapeKey, Item> items; /* Faces, shells and solids. */
    std::unordered_map<ShapeKey, Color> colors;
    std::unordered_map<uint32_t, std::vector<Override>> overrides; /* Under the first of their occurrences. */
    std::vector<Expected> expected;
    std::vector<std::string> failures;
};

File read_file(const BrnStepCall &call);

} // namespace step

#endif
