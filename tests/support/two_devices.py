"""Two pretend GPUs. Tensors stay in main memory and carry a label, and operations refuse what CUDA refuses."""

import torch
from accelerate.hooks import AlignDevicesHook, add_hook_to_module
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map
from torch.utils.weak import WeakIdKeyDictionary

HOST, FIRST, SECOND = map(torch.device, ("cpu", "cuda:0", "cuda:1"))


def _tensors(values):
    return [value for value in tree_leaves(values) if isinstance(value, torch.Tensor)]


class TwoDevices(TorchFunctionMode):
    def __init__(self):
        super().__init__()
        self._places = WeakIdKeyDictionary()

    def spread(self, model):
        """As `parallelize=True` does, with Accelerate's hooks: the last layer and all after it go to the second."""
        body = model.get_decoder()
        later = [body.layers[-1], body.norm, model.get_output_embeddings()]
        for modules, device in (([model, *body.layers], FIRST), (later, SECOND)):
            for module in modules:
                hook = AlignDevicesHook(io_same_device=module is model)
                add_hook_to_module(module, hook)
                hook.execution_device = device  # only now, or the hook would really move the weights
                self._places.update(dict.fromkeys([*module.parameters(), *module.buffers()], device))
        return model

    def _place(self, tensor):
        return self._places.get(tensor, HOST)

    def __torch_function__(self, func, _types, args=(), kwargs=None):
        if func == torch.Tensor.device.__get__:
            return self._place(args[0])
        inputs = _tensors(args[0] if func is torch.Tensor.__deepcopy__ else (args, kwargs))
        asked = [value for value in tree_leaves((args, kwargs)) if isinstance(value, torch.device)]
        if asked:
            args, kwargs = tree_map(lambda value: HOST if isinstance(value, torch.device) else value, (args, kwargs))
        if func is torch.Tensor.cpu:
            asked = [HOST]
        result = func(*args, **(kwargs or {}))
        if asked:
            result = result.view_as(result)  # a new object, so that the original stays where it is
        place = asked[0] if asked else self._common_place(func, inputs)
        self._places.update(dict.fromkeys(_tensors(result), place))
        return result

    def _common_place(self, func, inputs):
        places = {self._place(tensor) for tensor in inputs if tensor.ndim or self._place(tensor) != HOST}
        if func is torch.Tensor.__getitem__:  # indices may be on the host
            places = places - {HOST} | {self._place(inputs[0])}
        if func is torch.Tensor.numpy:
            places.add(HOST)
        if len(places) > 1:
            raise RuntimeError(f"{func.__name__} got tensors on {sorted(map(str, places))}")
        return places.pop() if places else HOST
