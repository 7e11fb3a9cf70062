// Symbol.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "mxnet-cpp/ndarray.h"

namespace mxnet {
namespace cpp {

class Executor;
using SymBlob = detail::Owner<MXSymbolFree>;

/// A shared handle to some outputs of a graph.
class Symbol {
  using Names = std::vector<std::string>;
  using Shapes = std::vector<std::vector<mx_uint>>;
  using Arrays = std::vector<NDArray>;
  using NamedArrays = std::map<std::string, NDArray>;
  using NamedRequests = std::map<std::string, OpReqType>;

 public:
  /// Stands for an input that is left out.
  Symbol() {}
  /// Takes over a handle.
  explicit Symbol(SymbolHandle handle) : owner_(std::make_shared<SymBlob>(handle)) {}
  /// A variable.
  explicit Symbol(const char* name) : Symbol(detail::Get(MXSymbolCreateVariable, name)) {}
  explicit Symbol(const std::string& name) : Symbol(name.c_str()) {}
  /// A node of the operator `op`. Its inputs go by position if they have no names.
  Symbol(const std::string& op, const std::string& name, std::vector<const char*> input_names,
         std::vector<SymbolHandle> inputs, std::vector<const char*> keys,
         std::vector<const char*> values) {
    if (keys.size() != values.size() ||
        (!input_names.empty() && input_names.size() != inputs.size())) {
      detail::Fail(op + ": each parameter needs a name, and either every input or none");
    }
    *this = Symbol(detail::Get(MXSymbolCreateAtomicSymbol, detail::FindOp(op).handle, keys.size(),
                               keys.data(), values.data()));
    detail::Check(MXSymbolCompose(GetHandle(), name.empty() ? nullptr : name.c_str(), inputs.size(),
                                  input_names.empty() ? nullptr : input_names.data(),
                                  inputs.data()));
  }

  static Symbol Variable(const std::string& name = "") { return Symbol(name); }
  /// One symbol with the outputs of several.
  static Symbol Group(const std::vector<Symbol>& members) {
    std::vector<SymbolHandle> handles = detail::Handles(members);
    return Symbol(detail::Get(MXSymbolCreateGroup, handles.size(), handles.data()));
  }

  static Symbol Load(const std::string& path) {
    return Symbol(detail::Get(MXSymbolCreateFromFile, path.c_str()));
  }
  static Symbol LoadJSON(const std::string& json) {
    return Symbol(detail::Get(MXSymbolCreateFromJSON, json.c_str()));
  }
  void Save(const std::string& path) const {
    detail::Check(MXSymbolSaveToFile(GetHandle(), path.c_str()));
  }
  std::string ToJSON() const { return detail::Get<const char*>(MXSymbolSaveToJSON, GetHandle()); }

  // Arithmetic goes element by element, and does not broadcast.
#define MXCOMPAT_ARITHMETIC(sign, op, mirrored)                                     \
  Symbol operator sign(const Symbol& other) const { return With(op, other); }       \
  Symbol operator sign(mx_float number) const { return With(op "Scalar", number); } \
  friend Symbol operator sign(mx_float number, const Symbol& symbol) {              \
    return symbol.With(mirrored "Scalar", number);                                  \
  }
  MXCOMPAT_ARITHMETIC(+, "_Plus", "_Plus")
  MXCOMPAT_ARITHMETIC(-, "_Minus", "_RMinus")
  MXCOMPAT_ARITHMETIC(*, "_Mul", "_Mul")
  MXCOMPAT_ARITHMETIC(/, "_Div", "_RDiv")
  MXCOMPAT_ARITHMETIC(%, "_Mod", "_RMod")
#undef MXCOMPAT_ARITHMETIC

  /// One output, by its position or its name.
  Symbol operator[](int index) const {
    return Symbol(detail::Get(MXSymbolGetOutput, GetHandle(), index));
  }
  Symbol operator[](const std::string& name) const {
    int index = 0;
    for (const std::string& output : ListOutputs()) {
      if (output == name) return (*this)[index];
      ++index;
    }
    detail::Fail("the symbol has no output called " + name);
  }

  /// A symbol that shares no node with this one.
  Symbol Copy() const { return Symbol(detail::Get(MXSymbolCopy, GetHandle())); }
  /// A group of every variable and every operator's outputs.
  Symbol GetInternals() const { return Symbol(detail::Get(MXSymbolGetInternals, GetHandle())); }
  /// An equivalent graph for "MKLDNN". There is no other back end.
  Symbol GetBackendSymbol(const std::string& backend) const {
    return Symbol(detail::Get(MXGenBackendSubgraph, GetHandle(), backend.c_str()));
  }

  SymbolHandle GetHandle() const { return owner_ ? owner_->handle_ : nullptr; }
  mx_uint GetNumOutputs() const { return detail::Get<mx_uint>(MXSymbolGetNumOutputs, GetHandle()); }
  std::string GetName() const {
    const char* name;
    if (!detail::Get<int>(MXSymbolGetName, GetHandle(), &name)) detail::Fail("a group has no name");
    return name;
  }

  /// The variables that are only read.
  Names ListArguments() const { return detail::GetStrings(MXSymbolListArguments, GetHandle()); }
  /// The variables that operators update.
  Names ListAuxiliaryStates() const {
    return detail::GetStrings(MXSymbolListAuxiliaryStates, GetHandle());
  }
  /// The variables of both kinds.
  Names ListInputs() const { return detail::GetStrings(NNSymbolListInputNames, GetHandle(), 0); }
  Names ListOutputs() const { return detail::GetStrings(MXSymbolListOutputs, GetHandle()); }

  // The attributes of the output node.
  std::map<std::string, std::string> ListAttributes() const {
    mx_uint count;
    const char** pair = detail::Get<const char**>(MXSymbolListAttrShallow, GetHandle(), &count);
    detail::Params attributes;
    for (; count--; pair += 2) attributes[pair[0]] = pair[1];
    return attributes;
  }
  void SetAttribute(const std::string& name, const std::string& text) {
    detail::Check(MXSymbolSetAttr(GetHandle(), name.c_str(), text.c_str()));
  }
  void SetAttributes(const std::map<std::string, std::string>& attributes) {
    for (const auto& attribute : attributes) SetAttribute(attribute.first, attribute.second);
  }

  /// Appends the shapes that follow from `known` to the three lists, unless any stays unknown.
  void InferShape(const std::map<std::string, std::vector<mx_uint>>& known, Shapes* arguments,
                  Shapes* states, Shapes* outputs) const {
    std::vector<const char*> names;
    std::vector<mx_uint> starts{0};
    std::vector<int> sizes;
    for (const auto& item : known) {
      names.push_back(item.first.c_str());
      sizes.insert(sizes.end(), item.second.begin(), item.second.end());
      starts.push_back(sizes.size());
    }
    ShapeList in, out, aux;
    if (detail::Get<int>(MXSymbolInferShapeEx, GetHandle(), names.size(), names.data(),
                         starts.data(), sizes.data(), &in.count, &in.ranks, &in.sizes, &out.count,
                         &out.ranks, &out.sizes, &aux.count, &aux.ranks, &aux.sizes)) {
      in.AppendTo(arguments);
      aux.AppendTo(states);
      out.AppendTo(outputs);
    }
  }

  /// Puts every argument in `*all`. Those that are not `known` are drawn from N(0, 1).
  void InferArgsMap(const Context& where, NamedArrays* all, const NamedArrays& known) const {
    const Names names = ListArguments();
    const Arrays arrays = Completed(where, names, ShapesFrom(known).first, known);
    for (size_t i = 0; i < names.size(); ++i) (*all)[names[i]] = arrays[i];
  }

  /// Appends what `Bind` needs to four lists. Arguments and states that are not given are drawn
  /// from N(0, 1). By default an argument has a gradient unless its name holds "data" or "label".
  void InferExecutorArrays(const Context& where, Arrays* arguments, Arrays* grads,
                           std::vector<OpReqType>* requests, Arrays* states,
                           const NamedArrays& given_arguments,
                           const NamedArrays& given_grads = NamedArrays(),
                           const NamedRequests& given_requests = NamedRequests(),
                           const NamedArrays& given_states = NamedArrays()) const {
    const auto shapes = ShapesFrom(given_arguments);
    const Names names = ListArguments();
    auto name = names.begin();
    for (const NDArray& argument : Completed(where, names, shapes.first, given_arguments)) {
      arguments->push_back(argument);
      grads->push_back(given_grads.count(*name) ? given_grads.at(*name)
                                                : detail::ZerosLike(argument));
      const bool is_input = name->find("data") != name->npos || name->find("label") != name->npos;
      const OpReqType usual = is_input ? kNullOp : kWriteTo;
      requests->push_back(given_requests.count(*name) ? given_requests.at(*name) : usual);
      ++name;
    }
    const Arrays made = Completed(where, ListAuxiliaryStates(), shapes.second, given_states);
    states->insert(states->end(), made.begin(), made.end());
  }

  /// An executor, for the caller to delete, over what `InferExecutorArrays` gives.
  Executor* SimpleBind(const Context& where, const NamedArrays& given_arguments,
                       const NamedArrays& given_grads = NamedArrays(),
                       const NamedRequests& given_requests = NamedRequests(),
                       const NamedArrays& given_states = NamedArrays()) const {
    Arrays arguments, grads, states;
    std::vector<OpReqType> requests;
    InferExecutorArrays(where, &arguments, &grads, &requests, &states, given_arguments, given_grads,
                        given_requests, given_states);
    return Bind(where, arguments, grads, requests, states);
  }

  /// An executor, for the caller to delete, over these very arrays.
  inline Executor* Bind(
      const Context& where, const Arrays& arguments, const Arrays& grads,
      const std::vector<OpReqType>& requests, const Arrays& states,
      const std::map<std::string, Context>& groups = std::map<std::string, Context>(),
      Executor* shared = nullptr) const;

 private:
  /// Shapes as the C API returns them.
  struct ShapeList {
    void AppendTo(Shapes* list) const {
      for (mx_uint i = 0; list && i < count; ++i) list->emplace_back(sizes[i], sizes[i] + ranks[i]);
    }

    mx_uint count;
    const int* ranks;
    const int** sizes;
  };

  Symbol With(const char* op, const Symbol& other) const {
    return Symbol(op, "", {}, {GetHandle(), other.GetHandle()}, {}, {});
  }
  Symbol With(const char* op, mx_float number) const {
    return Symbol(op, "", {}, {GetHandle()}, {"scalar"}, {detail::Text(number).c_str()});
  }

  /// The shapes of all arguments, and of all auxiliary states.
  std::pair<Shapes, Shapes> ShapesFrom(const NamedArrays& given) const {
    std::map<std::string, std::vector<mx_uint>> known;
    std::string listed;
    for (const std::string& name : ListArguments()) {
      if (!given.count(name)) continue;
      known[name] = given.at(name).GetShape();
      listed += ' ' + name + detail::Text(Shape(known[name]));
    }
    Shapes arguments, states, outputs;
    InferShape(known, &arguments, &states, &outputs);
    if (outputs.empty()) detail::Fail("not every shape follows from the arrays given:" + listed);
    return {arguments, states};
  }

  static Arrays Completed(const Context& where, const Names& names, const Shapes& shapes,
                          const NamedArrays& given) {
    Arrays arrays;
    for (size_t i = 0; i < names.size(); ++i) {
      const bool missing = !given.count(names[i]);
      arrays.push_back(missing ? NDArray(shapes[i], where) : given.at(names[i]));
      if (missing) NDArray::SampleGaussian(0, 1, &arrays.back());
    }
    return arrays;
  }

  std::shared_ptr<SymBlob> owner_;
};

}  // namespace cpp
}  // namespace mxnet

// It defines Symbol::Bind.
#include "mxnet-cpp/executor.h"
