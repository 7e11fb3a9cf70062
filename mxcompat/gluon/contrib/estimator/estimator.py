"""Estimator: `fit` and `evaluate` for a network and its loss."""

from __future__ import annotations

import copy
import logging
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from .... import gluon, metric
from ...._core.errors import MXNetError
from ...._core.places import place_of
from ....context import Context, cpu, gpu, num_gpus
from ..._support import UsageError
from ...loss import Loss, SoftmaxCrossEntropyLoss
from ...trainer import Trainer
from . import event_handler as handlers
from ._events import EventHandler, list_of, metric_list
from .batch_processor import BatchProcessor

__all__ = ["Estimator"]

_LISTENERS = {
    "train_begin": handlers.TrainBegin,
    "epoch_begin": handlers.EpochBegin,
    "batch_begin": handlers.BatchBegin,
    "batch_end": handlers.BatchEnd,
    "epoch_end": handlers.EpochEnd,
    "train_end": handlers.TrainEnd,
}


def _require_type(what: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{what} must be a Gluon {kind.__name__}, not {type(value).__name__}")
    return value


def _contexts(context: Any) -> list[Context]:
    if not context:
        if num_gpus() > 1:
            warnings.warn("only gpu(0) is used; list the GPUs in context to use more", stacklevel=3)
        return [gpu() if num_gpus() else cpu()]
    contexts = list_of(Context, "context", context)
    try:
        return [place_of(ctx).context for ctx in contexts]
    except MXNetError as error:
        raise UsageError(str(error)) from error


def _with_default_handlers(
    given: Any, defaults: Sequence[Any], metrics: Sequence[Any]
) -> list[Any]:
    """The handlers in calling order: those given, and each default whose kind is lacking."""
    chosen = list_of(EventHandler, "event_handlers", given)
    added = [x for x in defaults if not any(isinstance(own, type(x)) for own in chosen)]
    for handler in chosen if added else ():
        for value in (value for key, value in vars(handler).items() if "metric" in key):
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, metric.EvalMetric) and each not in metrics:
                    raise ValueError(
                        f"{type(handler).__name__} uses the metric {each.name!r}, which nothing "
                        "updates. Give it the estimator's train_metrics or val_metrics"
                    )
    return sorted(chosen + added, key=lambda handler: getattr(handler, "priority", 0))


class Estimator:
    """Trains `net` to lower `loss`, and logs to `logger`, which writes to standard output.

    Whatever is not given gets a default: accuracy and loss as metrics, SGD, the first GPU if there
    is one, and for validation the network, loss and metrics of training.
    """

    logger: Any = None

    def __init__(
        self,
        net: Any,
        loss: Loss,
        train_metrics: Any = None,
        val_metrics: Any = None,
        initializer: Any = None,
        trainer: Trainer | None = None,
        context: Any = None,
        val_net: Any = None,
        val_loss: Loss | None = None,
        batch_processor: Any = None,
    ) -> None:
        self.net, self.val_net = net, net if val_net is None else val_net
        self.loss = _require_type("loss", loss, Loss)
        self.val_loss = _require_type("val_loss", loss if val_loss is None else val_loss, Loss)
        self._set_metrics(metric_list(train_metrics), metric_list(val_metrics))
        self.logger = logging.Logger("Estimator", logging.INFO)
        self.logger.addHandler(logging.StreamHandler(sys.stdout))
        self.context = _contexts(context)

        params = net.collect_params()
        if any(p._data is None and not p._deferred_init for p in params.values()):
            net.initialize(initializer, self.context)
        elif initializer:
            warnings.warn("Network already fully initialized: initializer is unused", stacklevel=2)
        if not trainer:
            warnings.warn("No trainer specified, so SGD is used, at a rate of 0.001", stacklevel=2)
            trainer = Trainer(params, "sgd", {"learning_rate": 0.001})
        self.trainer = _require_type("trainer", trainer, Trainer)
        self.batch_processor = BatchProcessor() if batch_processor is None else batch_processor
        for method in ("fit_batch", "evaluate_batch"):
            if not callable(getattr(self.batch_processor, method, None)):
                raise ValueError(f"batch_processor lacks the method {method}")

    def _set_metrics(self, training: list[Any], validation: list[Any]) -> None:
        if not training:
            training = [metric.Accuracy()] if isinstance(self.loss, SoftmaxCrossEntropyLoss) else []
            training.append(metric.Loss(self.loss.name.rstrip("0123456789")))
        for each in training:
            each.name = f"training {each.name}"
        self._train_metrics, self._val_metrics = training, validation or copy.deepcopy(training)
        for each in self._val_metrics:
            name = each.name if "training" in each.name else f"training {each.name}"
            each.name = name.replace("training", "validation")

    @property
    def train_metrics(self) -> list[Any]:
        """The metrics that `fit` updates."""
        return self._train_metrics

    @property
    def val_metrics(self) -> list[Any]:
        """The metrics that `evaluate` updates."""
        return self._val_metrics

    def _prepare_default_handlers(self, val_data: Any, event_handlers: Any) -> list[Any]:
        defaults = [
            handlers.StoppingHandler(self.max_epoch, self.max_batch),
            handlers.GradientUpdateHandler(),
            handlers.MetricHandler(self.train_metrics),
            *([handlers.ValidationHandler(val_data, self.evaluate)] if val_data else []),
            handlers.LoggingHandler(metrics=self.train_metrics),
        ]
        return _with_default_handlers(
            event_handlers, defaults, self.train_metrics + self.val_metrics
        )

    def _prepare_default_validation_handlers(self, event_handlers: Any) -> list[Any]:
        metrics = self.val_metrics
        defaults = handlers.MetricHandler(metrics), handlers.LoggingHandler(metrics=metrics)
        return _with_default_handlers(event_handlers, defaults, metrics)

    def _categorize_handlers(self, event_handlers: Sequence[Any]) -> tuple[list[Any], ...]:
        """The listeners to each event, from train_begin to train_end."""
        kinds = _LISTENERS.values()
        return tuple([x for x in event_handlers if isinstance(x, kind)] for kind in kinds)

    def _event_dispatcher(self, event_handlers: Sequence[Any]) -> Callable[..., bool]:
        """A function that tells the listeners of an event, and says whether any wants to stop."""
        listeners = dict(zip(_LISTENERS, self._categorize_handlers(event_handlers), strict=True))

        def dispatch(event: str, **details: Any) -> bool:
            answers = [getattr(handler, event)(self, **details) for handler in listeners[event]]
            return any(answers)

        return dispatch

    def _run_epoch(
        self, dispatch: Callable[..., bool], data: Any, axis: int, training: bool
    ) -> bool:
        process = (
            self.batch_processor.fit_batch if training else self.batch_processor.evaluate_batch
        )
        dispatch("epoch_begin")
        for batch in data:
            dispatch("batch_begin", batch=batch)
            _, label, pred, loss = process(self, batch, axis)
            if dispatch("batch_end", batch=batch, pred=pred, label=label, loss=loss) and training:
                break
        return dispatch("epoch_end")

    def evaluate(self, val_data: Any, batch_axis: int = 0, event_handlers: Any = None) -> None:
        """Compute `val_metrics` over a DataLoader."""
        _require_type("val_data", val_data, gluon.data.DataLoader)
        for each in self.val_metrics:
            each.reset()
        dispatch = self._event_dispatcher(self._prepare_default_validation_handlers(event_handlers))
        self._run_epoch(dispatch, val_data, batch_axis, training=False)

    def fit(
        self,
        train_data: Any,
        val_data: Any = None,
        epochs: int | None = None,
        event_handlers: Any = None,
        batches: int | None = None,
        batch_axis: int = 0,
    ) -> None:
        """Train on a DataLoader for either `epochs` or `batches`, validating after each epoch."""
        _require_type("train_data", train_data, gluon.data.DataLoader)
        if bool(epochs) == bool(batches):
            raise ValueError("give either epochs or batches, and not both")
        self.max_epoch, self.max_batch, self.batch_axis = epochs, batches, batch_axis
        dispatch = self._event_dispatcher(self._prepare_default_handlers(val_data, event_handlers))
        dispatch("train_begin")
        finished = False
        while not finished:
            finished = self._run_epoch(dispatch, train_data, batch_axis, training=True)
        dispatch("train_end")
