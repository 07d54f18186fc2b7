#include "ui/workspace/SystemUi.h"

#include <map>

namespace warledger {
namespace {

std::map<int, const SystemUi*>& installedUis() {
    static std::map<int, const SystemUi*> all;
    return all;
}

} // namespace

void install(System system, const SystemUi& ui) {
    installedUis()[system] = &ui;
}

const SystemUi& uiOf(System system) {
    static const SystemUi usual;
    const auto found = installedUis().find(system);
    return found == installedUis().end() ? usual : *found->second;
}

} // namespace warledger
