#include "ui/workspace/SystemUi.h"

namespace warledger {
namespace {

std::vector<const SystemUi*>& installedUis() {
    static std::vector<const SystemUi*> all;
    return all;
}

} // namespace

void install(std::vector<const SystemUi*> all) {
    installedUis() = std::move(all);
}

const SystemUi& uiOf(System system) {
    const auto found = std::ranges::find(installedUis(), system, &SystemUi::system);
    if (found == installedUis().end())
        qFatal("installSystemUis() has not been called, or lacks a system.");
    return **found;
}

} // namespace warledger
