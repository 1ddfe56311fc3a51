"""Links the devices that --define=devices=NAME,NAME asks for."""

def _subsets(names):
    subsets = [[]]
    for name in names:
        subsets += [subset + [name] for subset in subsets]
    return subsets

def device_registry(name, devices, default, visibility):
    """Builds registry.c with PCL_WITH_<NAME> defined for each chosen device.

    Args:
      name: of the library.
      devices: the folders that hold a device, in the order in which the setting must list them.
      default: the devices to link without the setting.
      visibility: of the library.
    """
    choices = {"//conditions:default": default}
    for subset in _subsets(devices):
        setting = "_".join(["only"] + subset)
        native.config_setting(name = setting, define_values = {"devices": ",".join(subset) or "none"})
        choices[setting] = subset

    native.cc_library(
        name = name,
        srcs = ["registry.c"],
        local_defines = select({key: ["PCL_WITH_" + each.upper() for each in chosen] for key, chosen in choices.items()}),
        visibility = visibility,
        deps = [":devices"] + select({key: ["//src/devices/" + each for each in chosen] for key, chosen in choices.items()}),
    )
