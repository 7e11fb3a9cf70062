// Uses every class of the C++ package, and prints what it sees. It compiles with MXNet's headers
// too. With an argument it shows instead what is silent or wrong there, and thrown or right here.
#include <fstream>

#include "mxnet-cpp/MxNetCpp.h"

using namespace mxnet::cpp;
using std::cout;
using Arrays = std::map<std::string, NDArray>;

static NDArray Ramp(const Shape& shape, float first = 0, float step = 1) {
  std::vector<float> values(shape.Size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = first + step * i;
  return NDArray(values, shape, Context::cpu());
}

static void Show(const std::string& label, const NDArray& array) {
  cout << label << ' ' << Shape(array.GetShape()) << ' ' << array << '\n';
}

static void Show(const std::string& label, const std::vector<std::string>& names) {
  cout << label;
  for (const auto& name : names) cout << ' ' << name;
  cout << '\n';
}

#define THROWS(...)                                                                              \
  try {                                                                                          \
    __VA_ARGS__;                                                                                 \
    cout << #__VA_ARGS__ " returns\n";                                                           \
  } catch (const dmlc::Error& error) {                                                           \
    cout << #__VA_ARGS__ " throws" << (explain ? std::string(": ") + error.what() : "") << '\n'; \
  }
static bool explain;

static void shapes() {
  cout << Shape() << Shape(2) << Shape(2, -1) << Shape(1, 2, 3, 4, 5).Size() << '\n';
  for (const char* text : {" ( 2 , 3 )", "(7,)", "(2 3)", "2,3"}) {
    std::istringstream in(text);
    Shape shape(9);
    in >> shape;
    cout << text << " gives " << shape << in.fail() << (shape == Shape(2, 3)) << '\n';
  }
  cout << dmlc::optional<int>() << dmlc::optional<int>(3) << nnvm::Tuple<float>{1.5, 2}
       << dmlc::stof("0.25f") << '\n';
}

static void arrays() {
  NDArray a = Ramp(Shape(2, 3), 1), b = Ramp(Shape(2, 3), 4, -0.5), same = a, row = a.Slice(1, 2);
  Show("arrays", (a + b) * b - a / b + a % b);
  Show("numbers", ((a + 1) * 3 - 2) / 4 % 1.5);
  NDArray copy = a.Copy(Context::cpu(1));
  ((((a += b) *= b) -= b) /= b) %= b;
  ((((a += 1) *= 6) -= 2) /= 4) %= 3;
  Show("shared", same), Show("view", row), Show("copy", copy);
  row = 7;
  Show("filled", a.Reshape(Shape(-1, 2)));
  Show("copied", b.CopyTo(&a).ArgmaxChannel());
  NDArray cube = Ramp(Shape(2, 3, 4));
  NDArray::WaitAll();
  cout << same.At(1, 2) << ' ' << cube.At(1, 2, 3) << ' ' << cube.Offset(0, 1, 0) << ' '
       << copy.GetContext().GetDeviceId() << ' ' << NDArray().Size() << NDArray().GetDType() << ' '
       << !NDArray(Shape(2), Context::cpu(), false, 4).GetData() << '\n';
  THROWS(a + cube)
  THROWS(a.At(1))
  THROWS(Ramp(Shape(2)).At(2))
  THROWS(a.Reshape(Shape(7)))

  NDArray::Save("named.params", Arrays{{"b", b}, {"a", copy}});
  NDArray::Save("list.params", std::vector<NDArray>{b, row});
  for (auto& item : NDArray::LoadToMap("named.params")) Show(item.first, item.second);
  std::ifstream file("list.params");
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  for (auto& item : NDArray::LoadFromBufferToList(bytes.data(), bytes.size())) Show("listed", item);
}

static void operators() {
  NDArray a = Ramp(Shape(2, 2), -1), b = Ramp(Shape(2, 2), 3), out;
  Operator("_mul_scalar")(a, 2.5).Invoke(out);
  Show("by position", out);
  Show("by name", Operator("dot")
                      .SetInput("lhs", a)
                      .SetInput("rhs", b)
                      .SetParam("transpose_b", true)
                      .Invoke()[0]);
  std::vector<NDArray> both{a, b};
  NDArray joined = Operator("concat")(both).SetParam("num_args", 2).SetParam("dim", 0).Invoke()[0];
  for (auto& part : Operator("split")(joined).SetParam("num_outputs", 2).Invoke())
    Show("part", part);
}

static Symbol Network() {
  Symbol x("data"), none;
  x = Convolution("conv", x, Symbol("w"), none, Shape(2, 2), 2, Shape(), Shape(), Shape(1, 1));
  x = BatchNorm("norm", x, none, none, none, none, 0.001, 0.9, false);
  x = Pooling("pool", Activation("act", x, "tanh"), Shape(2, 2), PoolingPoolType::kAvg);
  x = Concat("join", {x, 2 - x * 3 / (x + 5)}, 2);
  x = FullyConnected("fc", mean(x, dmlc::optional<Shape>(Shape(2))), none, none, 3);
  return SoftmaxOutput("out", x, Symbol("label"));
}

static void symbols() {
  Symbol net = Symbol::LoadJSON(Network().ToJSON()), inner = net.GetInternals();
  Show("arguments", net.ListArguments()), Show("states", net.ListAuxiliaryStates());
  Show("inputs", net.ListInputs());
  Show("group", Symbol::Group({net, inner["pool_output"], inner[0]}).ListOutputs());
  Symbol pool = inner["pool_output"].Copy();
  pool.SetAttribute("__mood__", "calm");
  for (auto& item : pool.ListAttributes()) cout << item.first << '=' << item.second << ' ';
  cout << pool.GetName() << '\n';
  std::vector<std::vector<mx_uint>> in, aux, out;
  net.InferShape({}, &in, &aux, &out);
  cout << in.size() << '\n';
  net.InferShape({{"data", {2, 1, 3, 3}}}, &in, &aux, &out);
  for (auto& list : {in, aux, out})
    for (auto& shape : list) cout << Shape(shape);
  cout << '\n';
  THROWS(net["nothing"])

  Symbol x("x"), y("y");
  Symbol all = Symbol::Group({x % y - 1, 7 / x, 7 % x, _Power(x, y), _RPowerScalar(2, x),
                              _MaximumScalar(x, 2.5), _Minimum(x, y)});
  std::unique_ptr<Executor> executor(
      all.SimpleBind(Context::cpu(), {{"x", Ramp(Shape(2), 2)}, {"y", Ramp(Shape(2), 2, 0)}}));
  executor->Forward(false);
  for (auto& output : executor->outputs) Show("arithmetic", output);
}

static Executor* Bound() {
  Symbol net = Network();
  Arrays arguments{{"data", Ramp(Shape(2, 1, 3, 3), -2, 0.25)}, {"label", Ramp(Shape(2))}};
  net.InferArgsMap(Context::cpu(), &arguments, arguments);
  Executor* executor = net.SimpleBind(Context::cpu(), arguments);
  for (auto& item : executor->aux_dict()) Initializer()(item.first, &item.second);
  for (auto& item : arguments) {
    if (item.first == "data" || item.first == "label") continue;
    Ramp(Shape(item.second.GetShape()), -0.3, 1.0 / item.second.Size()).CopyTo(&item.second);
  }
  return executor;
}

static void executors() {
  std::unique_ptr<Executor> executor(Bound());
  executor->Forward(true);
  executor->Backward();
  Show("output", executor->outputs[0]), Show("gradient", executor->grad_dict()["norm_gamma"]);

  Monitor monitor(2, std::regex("fc_.*"));
  monitor.install(executor.get());
  for (int batch = 0; batch < 3; ++batch) {
    monitor.tic();
    executor->Forward(false);
    for (auto& stat : monitor.toc())
      Show(std::to_string(std::get<0>(stat)) + std::get<1>(stat), std::get<2>(stat));
  }
}

struct Halving : Optimizer {
  Halving() : Optimizer(5) {}
  std::string GetType() const override { return "halving"; }
  void Update(int index, NDArray weight, NDArray grad) override {
    CHECK_NE(index, 13) << "unlucky";
    weight -= grad * (GetLR_(index) * UpdateCount_(index) / 2);
  }
};

static void optimizers() {
  cout << !OptimizerRegistry::Find("nothing") << '\n';
  MXNETCPP_REGISTER_OPTIMIZER(halving, Halving);
  for (std::string type :
       {"sgd", "ccsgd", "signum", "rmsprop", "adam", "adagrad", "adadelta", "halving"}) {
    for (bool tuned : {false, true}) {
      std::unique_ptr<Optimizer> optimizer(OptimizerRegistry::Find(type));
      if (tuned) {
        optimizer->SetParam("lr", 0.5)
            ->SetParam("wd", 0.125)
            ->SetParam("rescale_grad", 0.5)
            ->SetParam("clip_gradient", 0.75);
        optimizer->SetLRScheduler(std::unique_ptr<LRScheduler>(new FactorScheduler(1, 0.5, 0.2)));
        if (type == "sgd" || type == "signum") optimizer->SetParam("momentum", 0.5);
      }
      NDArray weights[] = {Ramp(Shape(3), 1), Ramp(Shape(2), -4)};
      for (int step = 0; step < 10; ++step) {
        NDArray& weight = weights[step % 2];
        optimizer->Update(step % 2, weight, Ramp(Shape(weight.GetShape()), step / 4.0 - 1.1));
      }
      Show(optimizer->GetType(), weights[0]), Show(optimizer->GetType(), weights[1]);
    }
  }
}

static void metrics() {
  Accuracy accuracy;
  LogLoss log_loss;
  MAE mae;
  MSE mse;
  RMSE rmse;
  PSNR psnr;
  for (EvalMetric* metric :
       std::vector<EvalMetric*>{&accuracy, &log_loss, &mae, &mse, &rmse, &psnr}) {
    const bool classes = metric == &accuracy || metric == &log_loss;
    for (int rows : {1, 3, 2}) {
      if (rows == 3) metric->Reset();
      metric->Update(Ramp(Shape(rows)), Ramp(classes ? Shape(rows, 3) : Shape(rows), 0, 0.1));
      cout << metric->Get() << ' ';
    }
    cout << '\n';
  }
  THROWS(mse.Update(Ramp(Shape(2)), Ramp(Shape(3))))
}

// The deviation of what an initializer draws, to the nearest 0.05.
static float Spread(Initializer&& initializer) {
  NDArray weight(Shape(400, 10, 5, 2), Context::cpu());
  initializer("weight", &weight);
  NDArray rms = _default_monitor_func(weight);
  rms.WaitToRead();
  return std::round(rms.At(0) * 20) / 20;
}

static void initializers() {
  for (const char* name : {"a_weight", "a_bias", "a_gamma", "a_beta", "moving_mean", "moving_var",
                           "a_max", "bias_quantize", "other"}) {
    NDArray array = Ramp(Shape(1), 5);
    Initializer()(name, &array);
    Show(name, array);
  }
  cout << Spread(Zero()) << ' ' << Spread(One()) << ' ' << Spread(Constant(3)) << ' '
       << Spread(Uniform(0.87)) << ' ' << Spread(Normal(0, 0.3)) << ' '
       << Spread(Xavier(Xavier::gaussian, Xavier::in, 25)) << ' '
       << Spread(Xavier(Xavier::uniform, Xavier::out, 750)) << ' '
       << Spread(Xavier(Xavier::gaussian, Xavier::avg, 82)) << ' '
       << Spread(MSRAPrelu(Xavier::in, 1)) << '\n';
}

static void iterators() {
  std::ofstream("data.csv") << "1,2\n3,4\n5,6\n";
  auto rows = MXDataIter("CSVIter")
                  .SetParam("data_csv", "data.csv")
                  .SetParam("data_shape", Shape(2))
                  .SetParam("batch_size", 2)
                  .CreateDataIter();
  for (int epoch = 0; epoch < 2; ++epoch) {
    for (rows.Reset(); rows.Next();) {
      DataBatch batch = rows.GetDataBatch();
      Show("padded by " + std::to_string(batch.pad_num) + " from " + std::to_string(batch.index[0]),
           batch.data);
    }
  }
}

static void kvstore() {
  KVStore::SetType("local");
  cout << KVStore::GetType() << KVStore::GetRole() << KVStore::GetRank() << KVStore::GetNumWorkers()
       << '\n';
  NDArray one = Ramp(Shape(2), 1);
  KVStore::Init({3, 4}, {one, one * 2});
  KVStore::Push({3, 3}, {one, one});
  KVStore::SetOptimizer(std::unique_ptr<Optimizer>(OptimizerRegistry::Find("sgd")), true);
  KVStore::Push(4, one);
  KVStore::Barrier();
  std::vector<NDArray> pulled{one * 0, one * 0};
  KVStore::Pull({3, 4}, &pulled);
  Show("summed", pulled[0]), Show("updated", pulled[1]);
}

static void checks() {
  int calls = 0;
  THROWS(CHECK_EQ(++calls, 1) << ++calls)
  THROWS(CHECK_LT(calls, 1) << "too many")
  THROWS(CHECK(calls == 2))
  THROWS(LOG(FATAL) << "stop")
  THROWS(CHECK_NOTNULL(&calls))
  cout << calls << '\n';
}

static void differences() {
  explain = true;
  NDArray a = Ramp(Shape(2, 2));
  Show("vector", NDArray(std::vector<float>{1, 2}));
  Show("digits", (Ramp(Shape(1)) + 1234567.f) - 1234560);
  Show("spaces", Operator("Reshape")(a).SetParam("shape", "(4, 1)").Invoke()[0]);
  Show("order", Operator("_minus").SetInput("rhs", a).SetInput("lhs", a * 3).Invoke()[0]);
  NDArray kernel(Shape(1, 1, 1, 4), Context::cpu()), weight = Ramp(Shape(1));
  Bilinear()("weight", &kernel);
  Show("bilinear", kernel * 4);
  std::unique_ptr<Optimizer> sgd(OptimizerRegistry::Find("sgd"));
  sgd->SetParam("lr", 1e-8)->Update(0, weight, Ramp(Shape(1), 1e8));
  Show("small rate", weight);
  THROWS(a.SyncCopyFromCPU({1, 2, 3}))
  THROWS(a.At(2, 0))
  THROWS(Operator("Rellu"))
  THROWS(sgd->SetParam("gamma1", 1)->Update(0, weight, weight))
  THROWS(Network().SimpleBind(Context::cpu(), {}))
  THROWS(MXDataIter("CSVIter").Next())
  KVStore::SetOptimizer(std::unique_ptr<Optimizer>(new Halving), true);
  KVStore::Init(13, a);
  THROWS(KVStore::Push(13, a))
}

#define RUN(topic) cout << "== " #topic "\n", topic();

int main(int argc, char**) {
  cout << std::unitbuf;
  if (argc > 1) return differences(), 0;
  RUN(shapes)
  RUN(arrays) RUN(operators) RUN(symbols) RUN(executors) RUN(optimizers) RUN(metrics)
      RUN(initializers) RUN(iterators) RUN(kvstore) RUN(checks) return MXNotifyShutdown();
}
