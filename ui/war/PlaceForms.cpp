#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Players.h"
#include "core/view/Words.h"
#include "ui/war/CorrectionDialog.h"
#include "ui/war/Form.h"
#include "ui/war/NameUsageForm.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Inputs.h"
#include "ui/workspace/Removal.h"

#include <QMenu>

namespace warledger {
namespace {

/// An amount and its period, for one kind of rate.
struct RateField {
    RateKind kind;
    QLineEdit* amount;
    QComboBox* period;

    void show(const Campaign& campaign, Rate subject) const {
        subject.kind = kind;
        const Rate* rate = rateOn(campaign, subject);
        amount->setText(rate && rate->amount > Decimal() ? toText(rate->amount) : QString());
        if (rate)
            period->setCurrentIndex(period->findData(rate->period));
    }
    Status store(Form& form, Campaign& war, Rate subject) const {
        const Result<Decimal> typed = form.amountIn(amount);
        WL_TRY(typed);
        subject.kind = kind;
        subject.amount = *typed;
        subject.period = period->currentData().toInt();
        return setRate(war, subject);
    }
};

RateField addRate(Form& form, RateKind kind, const QString& unit, int period) {
    const RateField field{kind, named(new QLineEdit, enumKey(kind), label(kind)),
                          makePeriods(period, enumKey(kind) + "Period", fill(Text::tr("%1: how often"), label(kind)))};
    field.amount->setPlaceholderText("0");
    auto* unitLabel = new ElidingLabel(unit);
    unitLabel->setFixedWidth(theme::em(4));
    form.addTogether(label(kind), {field.amount, unitLabel, field.period});
    return field;
}

/// A button whose menu ticks any number of these factions. An item's data is its id.
QPushButton* makeTickList(const std::vector<const Faction*>& rows) {
    QPushButton* button = makeButton({}, {});
    button->setAutoDefault(false);
    button->setMenu(new QMenu(button));
    const auto showTicked = [button] {
        QStringList names;
        for (const QAction* action : button->menu()->actions()) {
            if (action->isChecked())
                names << action->text();
        }
        button->setText(names.isEmpty()
                            ? Text::tr("Nobody")
                            : button->fontMetrics().elidedText(listed(names), Qt::ElideRight, theme::em(22)));
    };
    for (const Faction* row : rows) {
        QAction* action = button->menu()->addAction(menuText(row->name));
        action->setCheckable(true);
        action->setData(row->id.value);
        QObject::connect(action, &QAction::toggled, button, showTicked);
    }
    showTicked();
    return button;
}

} // namespace

void askToRemovePlaces(Workspace& workspace, const std::vector<PlaceId>& places) {
    const QString name =
        counted(std::ssize(places), workspace.campaign().nameOf(places.front()), Text::tr("%1 places"));
    const auto removal = [&places](Campaign& war) -> Status {
        for (const PlaceId place : places)
            WL_TRY(removePlace(war, place));
        return {};
    };
    if (std::ranges::none_of(places,
                             [&](PlaceId place) { return firstDayAt(workspace.campaign(), place).has_value(); }))
        return removeWithNotice(workspace, name, false, removal);
    CorrectionDialog dialog(
        workspace.document(), fill(Text::tr("Remove %1"), name),
        Text::tr("The war will be as if this place had never been. Its battles and notes stay. To keep "
                 "its history, cancel, and take it off the map or make it secret instead."),
        Text::tr("Remove"), workspace.window());
    dialog.propose(removal);
    dialog.exec();
}

void editFaction(Workspace& workspace, const QString& faction) {
    Form form(workspace, faction.isEmpty() ? Text::tr("Edit a faction") : fill(Text::tr("Edit %1"), faction),
              "factionForm");
    const Campaign& campaign = form.campaign();
    QComboBox* which = form.addFactions(Text::tr("Faction"), "faction", faction);
    form.showRow(which, faction.isEmpty());
    auto* name = named(new QLineEdit, "name", Text::tr("Name"));
    auto* colour = named(new ColourButton, "colour", Text::tr("Colour"));
    colour->setAutoDefault(false);
    QPushButton* usage = makeButton(Text::tr("In a sentence…"), "factionNameUsage");
    usage->setAutoDefault(false);
    QObject::connect(usage, &QPushButton::clicked, &form, [&workspace, name] {
        if (const QString typed = name->text().simplified(); !typed.isEmpty())
            editNameUsage(workspace, Name(NameKind::Force, typed));
    });
    form.addTogether(Text::tr("Name"), {name, colour, usage});
    QCheckBox* players = form.addCheck(Text::tr("It is on the players' side"), "players", false);
    std::vector<const Faction*> marked;
    for (const FactionId other : playersFactions(campaign))
        marked.push_back(campaign.find(other));
    QPushButton* rivals = form.add(Text::tr("Rival of"), "rivals", makeTickList(marked));
    rivals->setToolTip(toolTipText(Text::tr("The players' factions share what they know, unless they are rivals. "
                                            "Factions that have fought each other are always rivals.")));
    const auto showRivals = [&] {
        const bool hasOthers = std::ranges::any_of(rivals->menu()->actions(), &QAction::isVisible);
        form.showRow(rivals, players->isChecked() && hasOthers);
    };
    QObject::connect(players, &QCheckBox::toggled, &form, showRivals);
    const QString& unit = campaign.settings().war.coinUnit;
    const std::array rates{addRate(form, RateKind::Revenue, unit, 30), addRate(form, RateKind::Upkeep, unit, 30)};
    DateField* date = form.addDate(Text::tr("From"), "date", campaign.today());
    form.addWide(makeHint(Text::tr("These come on top of its armies' wages and its places' income.")));
    const auto showFaction = [&] {
        const FactionId id = findFaction(campaign, which->currentText());
        name->setText(which->currentText().simplified());
        colour->setColour(QColor(id ? campaign.find(id)->colour : leastUsedColour(campaign)));
        players->setChecked(id && campaign.find(id)->players);
        const std::set<FactionId> fought = foesFoughtBy(campaign, id, campaign.today());
        for (QAction* action : rivals->menu()->actions()) {
            const FactionId other{action->data().toLongLong()};
            action->setVisible(other != id);
            action->setEnabled(!fought.contains(other));
            action->setChecked(fought.contains(other) || areDeclaredRivals(campaign, id, other));
        }
        showRivals();
        for (const RateField& rate : rates)
            rate.show(campaign, {.day = date->day(), .faction = id});
    };
    QObject::connect(which, &QComboBox::currentTextChanged, &form, showFaction);
    showFaction();
    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        const Result<FactionId> id = form.factionIn(war, which);
        WL_TRY(id);
        const Result<Day> from = form.dayIn(date);
        WL_TRY(from);
        for (const RateField& rate : rates)
            WL_TRY(rate.store(form, war, {.day = *from, .faction = *id}));
        for (const QAction* action : rivals->menu()->actions()) {
            if (const FactionId other{action->data().toLongLong()}; other != *id && action->isEnabled())
                declareRivals(war, *id, other, action->isChecked());
        }
        return form.at(
            name, putFaction(war, {*id, name->text().simplified(), colour->colour().name(), players->isChecked()}));
    });
}

void editMeasures(Workspace& workspace) {
    Form form(workspace, Text::tr("Units and pace"), "measuresForm",
              Text::tr("The units are only names: changing one converts nothing."));
    const WarRules& rules = form.campaign().settings().war;
    const auto addUnit = [&](const QString& caption, const QString& name, const QString& text) {
        return form.add(caption, name, new QLineEdit(text));
    };
    QLineEdit* coin = addUnit(Text::tr("Coin is counted in"), "coinUnit", rules.coinUnit);
    QLineEdit* food = addUnit(Text::tr("Food in"), "foodUnit", rules.foodUnit);
    QLineEdit* distance = addUnit(Text::tr("Distance in"), "distanceUnit", rules.distanceUnit);
    QLineEdit* pace = addUnit(Text::tr("The usual pace a day"), "pace", toText(rules.pace));
    QCheckBox* open = form.addCheck(Text::tr("Players always see where every army is"), "openMap", rules.openMap);
    form.run(Text::tr("Apply"), [&](Campaign& war) -> Status {
        Settings settings = war.settings();
        for (const auto& [field, unit] :
             {std::pair(coin, &settings.war.coinUnit), std::pair(food, &settings.war.foodUnit),
              std::pair(distance, &settings.war.distanceUnit)}) {
            *unit = field->text().simplified();
            WL_TRY(form.at(field, validateName(*unit)));
        }
        const auto typed = form.at(pace, readDecimal(pace->text(), Text::tr("The pace")));
        WL_TRY(typed);
        settings.war.pace = typed->value_or(Decimal());
        WL_TRY(form.at(pace, validatePace(settings.war.pace)));
        settings.war.openMap = open->isChecked();
        war.put(settings);
        return {};
    });
}

} // namespace warledger
