#include "core/example/Example.h"

#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Text.h"

namespace warledger::cli {

Command exampleCommand() {
    return {"example", Text::tr("Create the example campaign."), {"CAMPAIGN"}, {}, [](const Invocation& call) {
                const QString path = call.argument(0);
                const Campaign campaign = orRefuse(exampleCampaign(), path);
                const QString title = campaign.settings().title;
                createCampaign(path, campaign, [&] {
                    call.print({{"campaign", path},
                                {"title", title},
                                {"armies", campaign.armies().size()},
                                {"heroes", campaign.heroes().size()},
                                {"battles", campaign.battles().size()}},
                               fill(Text::tr("Created %1: %2, with Lonely Wood ready to fight."), path, title));
                });
            }};
}

} // namespace warledger::cli
