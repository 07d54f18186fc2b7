#pragma once

#include "app/cli/Command.h"

namespace warledger::cli {

Command playCommand();
Command oddsCommand();
Command rulesCommand();

Command rosterCommand();
Command importCommand();
Command worldCommand();

Command exampleCommand();

Command reportCommand();

Command statusCommand();
Command advanceCommand();

Command exportCommand();
Command restoreCommand();
Command checkCommand();
Command repairCommand();

} // namespace warledger::cli
