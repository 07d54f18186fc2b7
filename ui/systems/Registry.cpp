#include "ui/systems/Registry.h"

#include "core/systems/Registry.h"
#include "ui/systems/rated/SystemUi.h"
#include "ui/systems/tokens/SystemUi.h"
#include "ui/systems/units/SystemUi.h"

namespace warledger {

void installSystemUis() {
    installRuleSystems();
    install({&tokens::systemUi(), &units::systemUi(), &rated::systemUi()});
}

} // namespace warledger
