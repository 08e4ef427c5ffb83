"""Mixed precision, where the hardware has it. Emulated, bfloat16 is a hundred times slower."""

import torch


def has_bfloat16(device: str = "cpu") -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


def mixed_precision(device: str = "cpu") -> torch.autocast:
    return torch.autocast(device, torch.bfloat16, enabled=has_bfloat16(device))
