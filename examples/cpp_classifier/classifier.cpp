// Trains a small network to tell three rings of points apart, saves it as a checkpoint, and loads
// that again to predict. Usage: classifier PREFIX
#include <cmath>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "mxnet-cpp/MxNetCpp.h"

using namespace mxnet::cpp;
using Arrays = std::map<std::string, NDArray>;

const int kRings = 3, kBatch = 60, kSteps = 300;

Symbol Dense(const std::string& name, const Symbol& input, int units) {
  return FullyConnected(name, input, Symbol(name + "_weight"), Symbol(name + "_bias"), units);
}

Symbol Network() {
  Symbol hidden = Activation(Dense("hidden", Symbol("data"), 32), ActivationActType::kRelu);
  return SoftmaxOutput("softmax", Dense("scores", hidden, kRings), Symbol("label"));
}

// Ring k has the radius k + 1, give or take.
void DrawBatch(std::mt19937& random, NDArray& data, NDArray& label) {
  std::uniform_real_distribution<float> angle(0, 6.2832f), noise(-0.2f, 0.2f);
  std::vector<float> points, rings;
  for (int i = 0; i < kBatch; ++i) {
    const float radius = i % kRings + 1 + noise(random), turn = angle(random);
    points.insert(points.end(), {radius * std::cos(turn), radius * std::sin(turn)});
    rings.push_back(i % kRings);
  }
  data.SyncCopyFromCPU(points);
  label.SyncCopyFromCPU(rings);
}

void Train(const std::string& prefix) {
  Symbol net = Network();
  NDArray data(Shape(kBatch, 2), Context::cpu()), label(Shape(kBatch), Context::cpu());
  std::unique_ptr<Executor> executor(
      net.SimpleBind(Context::cpu(), {{"data", data}, {"label", label}}));

  Arrays weights = executor->arg_dict(), grads = executor->grad_dict();
  weights.erase("data");
  weights.erase("label");
  for (auto& weight : weights) Xavier()(weight.first, &weight.second);

  std::unique_ptr<Optimizer> optimizer(OptimizerRegistry::Find("sgd"));
  optimizer->SetParam("lr", 0.1)->SetParam("momentum", 0.9)->SetParam("rescale_grad", 1.0 / kBatch);

  std::mt19937 random(1);
  Accuracy accuracy;
  for (int step = 1; step <= kSteps; ++step) {
    DrawBatch(random, data, label);
    executor->Forward(true);
    executor->Backward();
    int index = 0;
    for (auto& weight : weights) optimizer->Update(index++, weight.second, grads[weight.first]);
    accuracy.Update(label, executor->outputs[0]);
    if (step % 100 == 0) {
      std::cout << "step " << step << ": accuracy " << accuracy.Get() << '\n';
      accuracy.Reset();
    }
  }

  Arrays checkpoint;
  for (auto& weight : weights) checkpoint["arg:" + weight.first] = weight.second;
  net.Save(prefix + "-symbol.json");
  NDArray::Save(prefix + "-0000.params", checkpoint);
}

void Predict(const std::string& prefix) {
  Arrays arguments;
  for (auto& saved : NDArray::LoadToMap(prefix + "-0000.params")) {
    arguments[saved.first.substr(4)] = saved.second;
  }
  const std::vector<float> points = {0, -1, 2, 0, -2.1f, 2.1f};
  arguments["data"] = NDArray(points, Shape(3, 2), Context::cpu());

  Symbol net = Symbol::Load(prefix + "-symbol.json");
  std::unique_ptr<Executor> executor(net.SimpleBind(Context::cpu(), arguments));
  executor->Forward(false);
  const NDArray rings = executor->outputs[0].ArgmaxChannel();
  rings.WaitToRead();
  for (size_t i = 0; i < rings.Size(); ++i) {
    std::cout << '(' << points[2 * i] << ", " << points[2 * i + 1] << ") is on ring " << rings.At(i)
              << '\n';
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: " << argv[0] << " PREFIX\n";
    return 2;
  }
  try {
    CHECK_EQ(MXRandomSeed(1), 0) << MXGetLastError();
    Train(argv[1]);
    Predict(argv[1]);
  } catch (const dmlc::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
