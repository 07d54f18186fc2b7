#include "core/systems/Registry.h"

#include "core/systems/rated/System.h"
#include "core/systems/tokens/System.h"
#include "core/systems/units/System.h"

#include <mutex>

namespace warledger {

void installRuleSystems() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const RuleSystem* system : {&tokens::ruleSystem(), &units::ruleSystem(), &rated::ruleSystem()})
            install(*system);
    });
}

} // namespace warledger
