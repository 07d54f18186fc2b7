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

RosterColumns rosterColumnsOf(const Campaign& campaign) {
    RosterColumns all;
    for (const auto& entry : installedUis()) {
        const RosterColumns own = entry.second->rosterColumns(campaign);
        all.troops.insert(all.troops.end(), own.troops.begin(), own.troops.end());
        all.heroes.insert(all.heroes.end(), own.heroes.begin(), own.heroes.end());
    }
    return all;
}

const SystemUi& uiOf(System system) {
    static const SystemUi usual;
    const auto found = installedUis().find(system);
    return found == installedUis().end() ? usual : *found->second;
}

} // namespace warledger
