/* A STEP file's shapes, and what its other entities say about them. This header is C++ only. */
#ifndef BRN_FORMATS_MODULES_STEP_FILE_H
#define BRN_FORMATS_MODULES_STEP_FILE_H

#include "formats/modules/step/bridge.h"

#include <StepData_StepModel.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopoDS_Shape.hxx>
#include <Transfer_TransientProcess.hxx>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

namespace step {

constexpr int DEEPEST_ASSEMBLY = 256;

using Entity = Handle(Standard_Transient);
using Color = std::array<double, 4>;
using ShapeKey = const TopoDS_TShape *; /* The same wherever a shape is placed. */

template <typename Type> Handle(Type) as(const Entity &entity) { return Handle(Type)::DownCast(entity); }
inline ShapeKey key_of(const TopoDS_Shape &shape) { return shape.TShape().get(); }
std::string text_of(const Handle(TCollection_HAsciiString) & text); /* Trimmed. */

/* Entities are known by their #number. */
struct Item {
    uint32_t entity = 0;
    std::string name;
};

struct Occurrence {
    uint32_t entity, product;
    std::string name;   /* Empty if the exporter made it up. */
    TopoDS_Shape shape; /* The product's, placed in the parent. Null if it has none. */
};

struct File;

struct Product {
    std::string name, id;
    std::vector<Occurrence> occurrences;
    File *elsewhere = nullptr; /* The file that has it, if this one only names it. */
};

/* A colour that holds only below all of some occurrences. */
struct Override {
    std::vector<uint32_t> occurrences;
    ShapeKey shape; /* NULL: all of it. */
    Color color;
};

struct File {
    Handle(StepData_StepModel) model;
    Handle(Transfer_TransientProcess) transfer;
    uint32_t number(const Entity &entity) const { return entity ? model->IdentLabel(entity) : 0; }
    TopoDS_Shape shape_of(const Entity &entity) const;
    template <typename Type, typename Visit> void for_each(Visit visit) const {
        for (int e : entities_of(STANDARD_TYPE(Type)))
            visit(as<Type>(model->Value(e)));
    }
    std::vector<int> entities_of(const Handle(Standard_Type) & kind) const; /* Subtypes too, in the file's order. */
    std::unordered_map<const Standard_Type *, std::vector<int>> by_type;

    std::string schema, part_name; /* The second is empty for the model itself. */
    std::vector<Occurrence> roots; /* A shape outside any product has product 0. */
    std::unordered_map<uint32_t, Product> products;
    std::unordered_map<ShapeKey, Item> items;          /* Faces, shells and solids. */
    std::unordered_map<uint32_t, gp_Trsf> corrections; /* Applied before an occurrence's placement. */
    std::vector<std::string> failures;

    std::unordered_map<uint32_t, uint32_t> owners; /* A representation's or relationship's product or occurrence. */
    std::unordered_map<ShapeKey, Color> colors;
    std::unordered_map<TopoDS_Shape, Color> placed_colors;         /* Of mapped items. */
    std::unordered_map<uint32_t, std::vector<Override>> overrides; /* Under each of their occurrences. */
    std::unordered_map<uint32_t, json_t *> properties;             /* Of products and occurrences. */
};

/* The model and then its part files, which last as long as the process. None if the call wants more. */
std::vector<File *> read_files(const BrnStepCall &call);
void read_attributes(const BrnStepCall &call, File &file); /* Fills in its last five members. */

/* The sentence for a face or body that is not in the result. */
std::string missing(const char *kind, uint32_t entity, const std::string &part, const std::string &cause);
void check_node_count(const BrnStepCall &call, double count); /* Fails if they would not fit in memory. */

} // namespace step

#endif
