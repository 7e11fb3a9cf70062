"""A model converted from an MXNet checkpoint. It needs PyTorch alone.

conversion.json gives the original names of the inputs, the outputs and the weights.
"""

from pathlib import Path

import torch
from torch import nn


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)

    def forward(self, data):
        return self.fc(data.flatten(1))


def load(path=None):
    """The model with its weights, in eval mode. By default they come from model.pt."""
    path = path or Path(__file__).with_name("model.pt")
    model = Model()
    model.load_state_dict(torch.load(path, map_location="cpu", weights_only=True))
    return model.eval()
