#include "common.h"

static SymbolHandle network(void) {
  SymbolHandle x = variable("x");
  SymbolHandle fc = node("FullyConnected", "fc", x, PARAMS("num_hidden", "3", "no_bias", "True"));
  SymbolHandle bn = node("BatchNorm", "bn", fc, NULL);
  OK(NNSymbolFree(x));
  OK(MXSymbolFree(fc));
  return bn;
}

static void print(SymbolHandle symbol) {
  const char* text;
  OK(NNSymbolPrint(symbol, &text));
  printf("%s", text);
}

static void show_names(const char* label, SymbolHandle symbol) {
  uint32_t count;
  const char** names;
  printf("%s\n", label);
  OK(MXSymbolListArguments(symbol, &count, &names));
  show_strings(" arguments", count, names);
  OK(MXSymbolListOutputs(symbol, &count, &names));
  show_strings(" outputs", count, names);
}

void operator_info(void) {
  const char *name, *description, **names, **types, **descriptions, *counter;
  uint32_t count;
  STATUS("an alias has the same handle", op("Concat") == op("concat"));
  OK(MXSymbolGetAtomicSymbolInfo(op("concat"), &name, &description, &count, &names, &types,
                                 &descriptions, &counter, NULL));
  printf("%s is counted by '%s'\n", name, counter);
  show_strings("names", count, names), show_strings("types", count, types);
  const char *kept = types[1], *returned;
  OK(NNGetOpInfo(op("Activation"), &name, &description, &count, &names, &types, &descriptions, &returned));
  show_strings(name, count, types);
  printf("an earlier string: %s\n", kept);

  AtomicSymbolCreator* creators;
  int found = 0;
  OK(MXSymbolListAtomicSymbolCreators(&count, &creators));
  for (uint32_t i = 0; i < count; i++) found += creators[i] == op("_plus");
  OK(MXSymbolGetAtomicSymbolName(op("_plus"), &name));
  printf("%s is listed %d time\n", name, found);
}

void composing(void) {
  SymbolHandle atom, group, copy, inner, net = network(), y = variable("y");
  print(net), print(y);
  OK(MXSymbolCreateAtomicSymbol(op("relu"), 0, NULL, NULL, &atom));
  print(atom);
  STATUS("a missing parameter", NNSymbolCreateAtomicSymbol(op("FullyConnected"), 0, NULL, NULL, &atom));
  show_names("no name", node("FullyConnected", NULL, y, PARAMS("num_hidden", "2")));
  OK(MXSymbolCreateAtomicSymbol(op("FullyConnected"), 1, STRINGS("num_hidden"), STRINGS("2"), &atom));
  STATUS("a stray input", MXSymbolCompose(atom, "named", 1, STRINGS("stray"), &y));
  OK(MXSymbolCreateAtomicSymbol(op("FullyConnected"), 1, STRINGS("num_hidden"), STRINGS("2"), &atom));
  OK(MXSymbolCompose(atom, "named", 1, STRINGS("weight"), &y));
  show_names("by name", atom);

  SymbolHandle a = node("relu", "a", variable("p"), NULL), b = node("tanh", "b", variable("q"), NULL);
  OK(NNAddControlDeps(a, b));
  show_names("with a control dependency", a);
  OK(NNSymbolCopy(a, &copy));
  OK(NNSymbolSetAttrs(b, 1, STRINGS("name"), STRINGS("renamed")));
  print(copy);
  const char* json;
  OK(MXSymbolSaveToJSON(a, &json));
  printf("%s\n", json);
  OK(MXSymbolSaveToFile(net, "net.json"));
  OK(MXSymbolCreateFromFile("net.json", &copy));
  OK(MXSymbolCompose(copy, NULL, 1, STRINGS("x"), &y));
  show_names("loaded, with a variable replaced", copy);
  STATUS("bad JSON", MXSymbolCreateFromJSON("{", &copy));

  uint32_t count;
  OK(NNSymbolCreateGroup(COUNTED(SymbolHandle, net, y), &group));
  STATUS("control dependency of a group", NNAddControlDeps(group, b));
  OK(NNSymbolGetNumOutputs(group, &count));
  STATUS("outputs", count);
  OK(NNSymbolGetOutput(group, 1, &inner));
  show_names("second output", inner);
  STATUS("third output", NNSymbolGetOutput(group, 2, &inner));
  OK(NNSymbolGetInternals(net, &inner));
  show_names("internals", inner);
  OK(NNSymbolGetChildren(net, &inner));
  show_names("children", inner);
  OK(MXSymbolGetChildren(y, &inner));
  show_names("children of a variable", inner);
}

typedef int (*Getter)(SymbolHandle, const char*, const char**, int*);

static void show_attr(Getter get, SymbolHandle symbol, const char* key) {
  const char* value = "untouched";
  int success = -1;
  OK(get(symbol, key, &value, &success));
  printf("%s: %d '%s'\n", key, success, value ? value : "(null)");
}

static int by_key(const void* a, const void* b) { return strcmp(*(char**)a, *(char**)b); }

static void show_pairs(const char* label, uint32_t count, const char** pairs) {
  qsort(pairs, count, 2 * sizeof(char*), by_key);
  show_strings(label, 2 * count, pairs);
}

void attributes(void) {
  uint32_t count;
  const char** pairs;
  SymbolHandle net = network(), group, x = variable("x"), y = node("relu", "y", x, NULL);
  OK(NNSymbolListAttrs(net, 0, &count, &pairs));
  show_pairs("recursive", count, pairs);
  OK(MXSymbolListAttr(net, &count, &pairs));
  show_pairs("by the MX call", count, pairs);
  for (int i = 0; i < 4; i++) {
    show_attr(NNSymbolGetAttr, net, (STRINGS("eps", "name", "op_name", "_value_index"))[i]);
  }
  show_attr(NNSymbolGetAttr, x, "op_name");

  OK(NNSymbolSetAttrs(x, 3, STRINGS("name", "blank", "wd_mult"), STRINGS("renamed", "", "0")));
  OK(MXSymbolSetAttr(x, "lr_mult", "2"));
  show_names("seen from a graph built on it", y);
  show_attr(NNSymbolGetAttr, x, "blank");
  show_attr(NNSymbolGetAttr, x, "lr_mult");
  show_attr(NNSymbolGetAttr, x, "__lr_mult__");
  show_attr(NNSymbolGetAttr, x, "wd_mult");
  show_attr(MXSymbolGetAttr, x, "lr_mult");
  OK(MXSymbolListAttrShallow(x, &count, &pairs));
  show_pairs("shallow", count, pairs);

  OK(MXSymbolCreateGroup(COUNTED(SymbolHandle, x, net), &group));
  for (int option = 1; option < 3; option++) {
    OK(NNSymbolListAttrs(group, option, &count, &pairs));
    show_pairs("shallow, of a group", count, pairs);
  }
  const char* name;
  int success;
  OK(MXSymbolGetName(group, &name, &success));
  STATUS("a group has a name", success);
  STATUS("set on a group", NNSymbolSetAttrs(group, 1, STRINGS("key"), STRINGS("value")));
}

void inputs(void) {
  uint32_t count;
  const char** names;
  SymbolHandle net = network(), copy, *variables;
  OK(MXSymbolCopy(net, &copy));
  for (int option = 3; option >= 0; option--) {
    OK(NNSymbolListInputNames(net, option, &count, &names));
    show_strings("names", count, names);
    OK(NNSymbolListInputVariables(net, option, &count, &variables));
    STATUS("variables", count);
  }
  OK(MXSymbolSetAttr(variables[0], "name", "renamed"));
  show_names("the graph", net), show_names("its copy", copy);
  OK(MXSymbolListAuxiliaryStates(net, &count, &names));
  show_strings("states", count, names);
  int uses;
  OK(MXSymbolGetInputSymbols(net, &variables, &uses));
  STATUS("input symbols", uses);
}

static void show_shapes(SymbolHandle symbol, bool partial, const char** keys, int* dims, uint32_t ndim) {
  uint32_t counts[3];
  const int *ranks[3], **shapes[3];
  int complete;
  int status = (partial ? MXSymbolInferShapePartialEx : MXSymbolInferShapeEx)(
      symbol, 1, keys, (uint32_t[]){0, ndim}, dims, counts, ranks, shapes, counts + 1, ranks + 1,
      shapes + 1, counts + 2, ranks + 2, shapes + 2, &complete);
  printf("status %d, complete %d:", status, status ? 0 : complete);
  for (int part = 0; !status && part < 3; part++, printf(" |")) {
    for (uint32_t i = 0; i < counts[part]; i++) {
      printf(" (");
      for (int axis = 0; axis < ranks[part][i]; axis++) printf("%d,", shapes[part][i][axis]);
      printf(")");
    }
  }
  printf("\n");
}

void inference(void) {
  SymbolHandle net = network();
  show_shapes(net, false, STRINGS("x"), ITEMS(int, 2, 5));
  show_shapes(net, false, NULL, ITEMS(int, 4, 1, 2));
  show_shapes(net, false, STRINGS("stray"), ITEMS(int, 2, 5));
  show_shapes(net, false, STRINGS("fc_weight"), ITEMS(int, 3, 5));
  show_shapes(net, true, STRINGS("fc_weight"), ITEMS(int, 3, 5));

  size_t sizes[3];
  uint32_t counts[3];
  const int *ranks[3], *types[3];
  const int64_t** shapes[3];
  int complete;
  OK(MXSymbolInferShapeEx64(net, 1, NULL, (int64_t[]){0, 2}, (int64_t[]){7, 5}, sizes, ranks, shapes,
                            sizes + 1, ranks + 1, shapes + 1, sizes + 2, ranks + 2, shapes + 2, &complete));
  printf("wide: %zu arguments, output (%d,%d)\n", sizes[0], (int)shapes[1][0][0], (int)shapes[1][0][1]);
  OK(MXSymbolInferType(net, 1, STRINGS("x"), (int[]){2}, counts, types, counts + 1, types + 1,
                       counts + 2, types + 2, &complete));
  printf("types, complete %d:", complete);
  for (int part = 0; part < 3; part++, printf(" |")) {
    for (uint32_t i = 0; i < counts[part]; i++) printf(" %d", types[part][i]);
  }
  printf("\n");
}

void graphs(void) {
  GraphHandle graph, saved, loaded;
  SymbolHandle symbol;
  const char* json;
  int success;
  OK(NNGraphCreate(network(), &graph));
  OK(NNGraphApplyPasses(graph, 1, STRINGS("SaveJSON"), &saved));
  OK(NNGraphApplyPasses(saved, 1, STRINGS("LoadJSON"), &loaded));
  OK(NNGraphGetSymbol(loaded, &symbol));
  show_names("saved and loaded", symbol);
  OK(NNGraphSetJSONAttr(graph, "note", "[\"str\", \"text\"]"));
  OK(NNGraphGetJSONAttr(graph, "note", &json, &success));
  printf("%d %s\n", success, json);
  OK(NNGraphGetJSONAttr(graph, "absent", &json, &success));
  STATUS("absent", success);
  STATUS("no such pass", NNGraphApplyPasses(graph, 1, STRINGS("NoSuchPass"), &saved));
  OK(NNGraphFree(graph));
}
