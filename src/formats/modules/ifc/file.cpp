#include "formats/modules/ifc/bridge.h"
#include "formats/modules/program/memory.h"

#include <ifcparse/IfcFile.h>
#include <ifcparse/IfcLogger.h>

#include <algorithm>
#include <deque>
#include <future>
#include <unistd.h>

namespace {

using Instance = IfcUtil::IfcBaseClass;

thread_local std::string log_text;

/* The library has one log, but writes to it on the thread that met the problem. */
struct ThreadLog : std::streambuf {
    std::streamsize xsputn(const char *text, std::streamsize size) override {
        log_text.append(text, static_cast<size_t>(size));
        return size;
    }
    int overflow(int c) override {
        log_text += static_cast<char>(c);
        return c;
    }
};

const Instance *instance_of(const BrnIfcEntity *entity) { return reinterpret_cast<const Instance *>(entity); }

const IfcParse::entity *class_of(const BrnIfcEntity *entity) {
    return entity ? instance_of(entity)->declaration().as_entity() : nullptr;
}

BrnIfcValue number_value(BrnIfcKind kind, double number) {
    BrnIfcValue value{};
    value.kind = kind;
    value.number = number;
    return value;
}

BrnIfcValue text_value(const char *text) {
    BrnIfcValue value = number_value(BRN_IFC_TEXT, 0);
    value.text = text;
    return value;
}

BrnIfcValue list_value(const void *items, size_t count, BrnIfcValue (*item)(const void *, size_t)) {
    return {BRN_IFC_LIST, 0, nullptr, nullptr, count, items, item};
}

BrnIfcValue value_of(int number) { return number_value(BRN_IFC_INTEGER, number); }
BrnIfcValue value_of(double number) { return number_value(BRN_IFC_REAL, number); }
BrnIfcValue value_of(const std::string &text) { return text_value(text.c_str()); }

BrnIfcValue value_of(const Instance *instance) {
    if (!instance)
        return {};
    BrnIfcValue value =
        list_value(instance, 1, [](const void *self, size_t) { return value_of(static_cast<const Instance *>(self)); });
    value.kind = BRN_IFC_ENTITY;
    value.entity = reinterpret_cast<const BrnIfcEntity *>(instance);
    return value;
}

template <typename Item> BrnIfcValue value_of(const std::vector<Item> &list);

template <typename Item> BrnIfcValue values_of(const Item *items, size_t count) {
    return list_value(items, count,
                      [](const void *all, size_t i) { return value_of(static_cast<const Item *>(all)[i]); });
}

template <typename Item> BrnIfcValue value_of(const std::vector<Item> &list) {
    return values_of(list.data(), list.size());
}

/* The library's own accessors would copy every string and list. */
template <typename... Types> BrnIfcValue first_held(const storage_t &storage, size_t index) {
    BrnIfcValue value{};
    (void)((storage.has<Types>(index) && (value = value_of(storage.get<Types>(index)), true)) || ...);
    return value;
}

size_t inherited_count(const IfcParse::entity *type) {
    return type->supertype() ? type->supertype()->attribute_count() : 0;
}

BrnIfcFile *parse(char *text, int size) {
    try {
        auto *file = new IfcParse::IfcFile(text, size);
        return file->good() ? reinterpret_cast<BrnIfcFile *>(file) : nullptr;
    } catch (const std::exception &error) {
        Logger::Error(error);
        return nullptr;
    }
}

} // namespace

char *brn_ifc_text_buffer(const char *old, size_t size) {
    delete[] old;
    return new char[size];
}

BrnIfcFile *brn_ifc_parse(char *text, int size) {
    static ThreadLog buffer;
    static std::ostream log(&buffer);
    Logger::SetOutput(nullptr, &log);
    Logger::Verbosity(Logger::LOG_NOTICE);
    /* Parsing leaves its thread's heap full of small holes, which slow every later allocation there. So it gets a
     * thread of its own, which never ends, since a new thread would inherit the heap. */
    static std::promise<std::pair<BrnIfcFile *, std::string>> outcome;
    auto parsed = outcome.get_future();
    try {
        std::thread([text, size] {
            BrnIfcFile *file = parse(text, size);
            outcome.set_value({file, log_text});
            for (;;)
                pause();
        }).detach();
    } catch (const std::system_error &) {
        brn_program_out_of_memory();
    }
    auto [file, messages] = parsed.get();
    log_text = messages;
    return file;
}

const char *brn_ifc_take_log() {
    thread_local std::string taken;
    taken.clear();
    taken.swap(log_text);
    return taken.c_str();
}

size_t brn_ifc_count_in_log(const char *text) {
    size_t count = 0;
    for (size_t at = 0; (at = log_text.find(text, at)) != std::string::npos; at++)
        count++;
    return count;
}

BrnIfcValue brn_ifc_all(BrnIfcFile *file, const char *class_name) {
    static std::deque<std::vector<Instance *>> lists;
    try {
        auto found = reinterpret_cast<IfcParse::IfcFile *>(file)->instances_by_type(class_name);
        auto &list = lists.emplace_back(found->begin(), found->end());
        std::stable_sort(list.begin(), list.end(), [](Instance *a, Instance *b) { return a->id() < b->id(); });
        return value_of(list);
    } catch (const IfcParse::IfcException &) { /* This schema has no such class. */
        return {};
    }
}

uint32_t brn_ifc_number(const BrnIfcEntity *entity) { return class_of(entity) ? instance_of(entity)->id() : 0; }

const char *brn_ifc_class(const BrnIfcEntity *entity) {
    return entity ? instance_of(entity)->declaration().name().c_str() : "nothing";
}

bool brn_ifc_is(const BrnIfcEntity *entity, const char *class_name) {
    std::string_view name = class_name;
    for (const IfcParse::entity *type = class_of(entity); type; type = type->supertype())
        if (type->name() == name)
            return true;
    return false;
}

BrnIfcValue brn_ifc_attribute(const BrnIfcEntity *entity, size_t index) {
    if (!entity || index >= instance_of(entity)->data().size())
        return {};
    const storage_t &storage = instance_of(entity)->data().storage_;
    if (storage.has<aggregate_of_instance::ptr>(index)) {
        aggregate_of_instance &list = *storage.get<aggregate_of_instance::ptr>(index);
        return values_of(list.size() ? &*list.begin() : nullptr, list.size());
    }
    if (storage.has<EnumerationReference>(index))
        return text_value(storage.get<EnumerationReference>(index).value());
    if (storage.has<bool>(index))
        return number_value(BRN_IFC_BOOLEAN, storage.get<bool>(index));
    if (storage.has<boost::logic::tribool>(index)) {
        boost::logic::tribool truth = storage.get<boost::logic::tribool>(index);
        return indeterminate(truth) ? text_value("UNKNOWN") : number_value(BRN_IFC_BOOLEAN, static_cast<bool>(truth));
    }
    using std::vector;
    return first_held<Instance *, std::string, double, int, vector<double>, vector<int>, vector<std::string>,
                      vector<vector<double>>, vector<vector<int>>>(storage, index);
}

BrnIfcValue brn_ifc_get(const BrnIfcEntity *entity, const char *attribute) {
    std::string_view name = attribute;
    for (const IfcParse::entity *type = class_of(entity); type; type = type->supertype())
        for (size_t i = 0; i < type->attributes().size(); i++)
            if (type->attributes()[i]->name() == name)
                return brn_ifc_attribute(entity, inherited_count(type) + i);
    return {};
}

const char *brn_ifc_attribute_name(const BrnIfcEntity *entity, size_t index) {
    const IfcParse::entity *type = class_of(entity);
    return type && index < type->attribute_count() ? type->attribute_by_index(index)->name().c_str() : nullptr;
}
