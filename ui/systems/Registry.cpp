#include "ui/systems/Registry.h"

#include "core/systems/Registry.h"
#include "ui/systems/custom/SystemUi.h"
#include "ui/systems/rated/SystemUi.h"
#include "ui/systems/tokens/SystemUi.h"
#include "ui/systems/units/SystemUi.h"

namespace warledger {

void installSystemUis() {
    installRuleSystems();
    install(tokens::id, tokens::systemUi());
    install(units::id, units::systemUi());
    install(rated::id, rated::systemUi());
    install(custom::id, custom::systemUi());
}

} // namespace warledger
