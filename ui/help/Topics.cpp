#include "ui/help/Topics.h"

#include "core/battle/RuleSystem.h"
#include "ui/help/Manual.h"

#include <QWidget>

#include <algorithm>
#include <array>

namespace warledger {
namespace {

constexpr auto topics = std::to_array<Topic>({
    {"NewCampaignDialog", "guide.md#1-start-a-campaign"},
    {"HouseRulesEditor", "house-rules.md"},
    {"SettingsDialog", "settings.md"},
    {"RestoreDialog", "safety.md#backups"},
    {"NewFileDialog", "trouble.md#the-campaigns-file"},
    {"ImportDialog", "import.md"},
    {"WorldDialog", "worlds.md"},
    {"CatalogueDialog", "import.md#the-catalogue"},
    {"ReportDialog", "reports.md"},
    {"PlayerScreenControls", "players.md"},
    {"BalancerDialog", "forecasts.md#the-balancer"},
    {"OneRollDialog", "forecasts.md#a-battle-in-one-roll"},
    {"CorrectionDialog", "campaigns.md#correcting-the-past"},
    {"CalendarDialog", "campaigns.md#the-date"},
    {"OverruleDialog", "dice.md#overruling"},
    {"MendDialog", "dice.md#mending-a-past-die"},
    {"TaleDialog", "tales.md"},
    {"RuleSetEditor", "rule-sets.md"},
    {"ArmsDialog", "arms.md"},
    {"AbilityDialog", "abilities.md"},
    {"Form", "war.md"},

    {"TrackerPane", "tracker.md"},
    {"AftermathEditor", "dice.md#the-aftermath"},
    {"BattleScreen", nullptr},
    {"SetupForm", "setting-up.md"},
    {"ResultView", "setting-up.md#battles-that-are-not-fought-now"},
    {"BattlesPage", "setting-up.md"},
    {"LedgerTab", "rosters.md#the-ledger"},
    {"ArmiesPage", "rosters.md"},
    {"HeroesPage", "rosters.md#heroes"},
    {"MapTab", "map.md"},
    {"WagesTab", "map.md#the-sheets"},
    {"JournalTab", "campaigns.md#journal-and-search"},
    {"OrdersTab", "war.md#the-orders-sheet"},
    {"EventsTab", "war.md"},
    {"DispatchTab", "commanders.md"},
    {"AccountsTab", "war.md#food"},
    {"SearchTab", "campaigns.md#journal-and-search"},
    {"CampaignPage", "campaigns.md"},
    {"StartPage", "guide.md"},
});

} // namespace

std::span<const Topic> helpTopics() {
    return topics;
}

QString playingPage(System system) {
    return QString(system->names.battles).replace(' ', '-') + ".md";
}

QString topicOf(const QWidget* window, System system) {
    QList<const QWidget*> showing = window->findChildren<const QWidget*>();
    showing.removeIf([window](const QWidget* widget) { return !widget->isVisible() || widget->window() != window; });
    showing << window;
    for (const Topic& topic : topics) {
        const QByteArray type = QByteArray("warledger::") + topic.widget;
        if (std::ranges::any_of(showing, [&type](const QWidget* each) { return each->inherits(type.constData()); }))
            return topic.address != nullptr ? QString(topic.address) : playingPage(system);
    }
    return window->parentWidget() != nullptr ? topicOf(window->parentWidget()->window(), system) : Manual::contents;
}

} // namespace warledger
