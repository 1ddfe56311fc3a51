"""Links the devices that --define=devices=NAME,NAME asks for."""

# The folders that hold a device, in the order in which the setting must list them.
DEVICES = ["cpu", "vc4", "cuda"]

def _subsets(names):
    subsets = [[]]
    for name in names:
        subsets += [subset + [name] for subset in subsets]
    return subsets

def _setting(subset):
    return "_".join(["only"] + subset)

def if_device(device, values):
    """A list that is empty unless the setting names the device."""
    choices = {"//src/devices:" + _setting(subset): values for subset in _subsets(DEVICES) if device in subset}
    choices["//conditions:default"] = []
    return select(choices)

def device_registry(name, default, visibility):
    """Builds registry.c with PCL_WITH_<NAME> defined for each chosen device.

    Args:
      name: of the library.
      default: the devices to link without the setting.
      visibility: of the library.
    """
    choices = {"//conditions:default": default}
    for subset in _subsets(DEVICES):
        native.config_setting(
            name = _setting(subset),
            define_values = {"devices": ",".join(subset) or "none"},
            visibility = ["//visibility:public"],
        )
        choices[_setting(subset)] = subset

    native.cc_library(
        name = name,
        srcs = ["registry.c"],
        local_defines = select({key: ["PCL_WITH_" + each.upper() for each in chosen] for key, chosen in choices.items()}),
        visibility = visibility,
        deps = [":devices"] + select({key: ["//src/devices/" + each for each in chosen] for key, chosen in choices.items()}),
    )
