"""`mx.metric`: running scores of predictions against labels."""

from .. import ndarray as ndarray  # GluonTS imports it from here.
from .base import (
    CompositeEvalMetric,
    CustomMetric,
    EvalMetric,
    alias,
    check_label_shapes,
    create,
    np,
    register,
)
from .classification import F1, MCC, PCC, Accuracy, TopKAccuracy
from .classification import _BinaryClassificationMetrics as _BinaryClassificationMetrics
from .losses import Caffe, CrossEntropy, Loss, NegativeLogLikelihood, Perplexity, Torch
from .regression import MAE, MSE, RMSE, PearsonCorrelation

__all__ = ["CompositeEvalMetric", "CustomMetric", "EvalMetric"]
__all__ += ["alias", "check_label_shapes", "create", "np", "register"]
__all__ += ["F1", "MCC", "PCC", "Accuracy", "TopKAccuracy"]
__all__ += ["Caffe", "CrossEntropy", "Loss", "NegativeLogLikelihood", "Perplexity", "Torch"]
__all__ += ["MAE", "MSE", "RMSE", "PearsonCorrelation"]
