"""Linear layers in 8-bit integers, which a CPU multiplies more than twice as fast as floats."""

import platform

import torch
from torch import Tensor, nn

WEIGHT_RANGE = 63  # a bit short, since CPUs without VNNI add pairs of products in 16 bits


class Int8Linear(nn.Module):
    """Weights have a scale for each output and inputs one for each row, so no row depends on another."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self.scales = weight.abs().amax(1).clamp(min=1e-12) / WEIGHT_RANGE
        self.packed = torch.ops.onednn.qlinear_prepack((weight / self.scales[:, None]).round().to(torch.int8), None)
        self.zero_points = torch.zeros(len(weight), dtype=torch.long)
        self.bias = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach().clone()

    def forward(self, inputs: Tensor) -> Tensor:
        scale = torch.maximum(inputs.amax(-1, keepdim=True), -inputs.amin(-1, keepdim=True)).clamp_(min=1e-12) / 127
        levels = torch.addcmul(torch.tensor(128.5), inputs, 1 / scale).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 128, self.packed, self.scales, self.zero_points, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self.bias, sums, scale, out=sums)


def is_supported() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()


def quantize(module: nn.Module) -> None:
    """Replace the linear layers within, for inference."""
    for name, child in module.named_children():
        if type(child) is nn.Linear:
            setattr(module, name, Int8Linear(child))
        else:
            quantize(child)
