#include "core/systems/Registry.h"

#include "core/systems/custom/System.h"
#include "core/systems/rated/System.h"
#include "core/systems/tokens/System.h"
#include "core/systems/units/System.h"

#include <mutex>

namespace warledger {

void installRuleSystems() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const RuleSystem* system :
             {&tokens::ruleSystem(), &units::ruleSystem(), &rated::ruleSystem(), &custom::ruleSystem()})
            install(*system);
    });
}

std::pair<System, HouseRules> systemPlaying(const QString& ruleSet) {
    HouseRules rules;
    rules.edit<custom::CustomRules>().ruleSet = ruleSet;
    return {custom::id, rules};
}

} // namespace warledger
