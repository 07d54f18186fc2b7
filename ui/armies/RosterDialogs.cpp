#include "ui/armies/RosterDialogs.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Meetings.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/SupplyAccounts.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Inputs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QDialog>
#include <QFormLayout>
#include <QScrollArea>
#include <QSpinBox>

#include <algorithm>

namespace warledger {
namespace {

constexpr int mostTroops = static_cast<int>(limits::count);

/// A form that ends with a date.
class DatedForm : public QDialog {
public:
    DatedForm(Workspace& workspace, const QString& title, const QString& explanation)
        : QDialog(workspace.window()), m_campaign(workspace.campaign()) {
        setObjectName("rosterDialog");
        m_column = makeDialogLayout(this, title);
        m_column->addWidget(makeHint(explanation));
        m_column->addLayout(m_form);
        m_date->setCalendar(m_campaign.settings().calendar);
        m_date->setDay(m_campaign.today());
        m_date->setErrorLine(m_error);
    }

    template <class Field>
    Field* add(const QString& caption, const QString& objectName, Field* field) {
        m_form->addRow(new PlainLabel(caption), named(field, objectName, caption));
        return field;
    }
    void addWide(QWidget* widget) { m_form->addRow(widget); }
    DateField* date() const { return m_date; }

    QComboBox* addArmyChoice(const QString& caption, ArmyId except) {
        auto* choice = add(caption, "army", new QComboBox);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const ArmyId army : likelyPartners(ArmyPositions(m_campaign), except, m_campaign.today()))
            choice->addItem(swatchIcon(QColor(m_campaign.find(army)->colour)), m_campaign.nameOf(army), army.value);
        return choice;
    }

    /// Shows the dialog until `apply` succeeds or the GM cancels.
    void run(const QString& verb, std::function<Status(Day)> apply) {
        m_apply = std::move(apply);
        add(Text::tr("Date"), "date", m_date);
        m_column->addWidget(m_error);
        addDialogButtons(this, verb);
        exec();
    }

    void accept() override {
        if (m_date->commit() && m_error->check(m_apply(m_date->day())))
            QDialog::accept();
    }

private:
    const Campaign& m_campaign;
    QVBoxLayout* m_column;
    QFormLayout* m_form = new QFormLayout;
    DateField* m_date = new DateField;
    ErrorLine* m_error = new ErrorLine;
    std::function<Status(Day)> m_apply;
};

struct MoveWords {
    QString verb;
    QString title;
    QString explanation;
};

MoveWords wordsFor(TroopMove move) {
    switch (move) {
    case TroopMove::Reinforce:
        return {Text::tr("Reinforce"), Text::tr("Reinforce %1"),
                Text::tr("New soldiers join the line. With a later date, they arrive on that day.")};
    case TroopMove::Desert:
        return {Text::tr("Record"), Text::tr("Desertion from %1"), Text::tr("They leave the army for good.")};
    case TroopMove::Promote:
        return {Text::tr("Promote"), Text::tr("Promote %1"),
                Text::tr("They move to another line of this army, which is made if need be.")};
    case TroopMove::Transfer:
        return {Text::tr("Transfer"), Text::tr("Transfer %1"),
                Text::tr("They join the same kind of troops in another army.")};
    case TroopMove::BringBack: break;
    }
    return {Text::tr("Bring back"), Text::tr("Bring back %1"), Text::tr("Soldiers who were away rejoin the line.")};
}

RosterLine lineOf(const Campaign& campaign, TroopId troop) {
    for (const RosterLine& line : rosterOn(campaign, campaign.find(troop)->army, campaign.today()).lines)
        if (line.troop.id == troop)
            return line;
    return {*campaign.find(troop)};
}

using Mover = std::function<Status(Campaign&, const Movement&)>;

Mover addPromotionFields(DatedForm& form, const Campaign& campaign, const Troop& troop) {
    QStringList names;
    for (const Troop* other : campaign.troops().of(troop.army))
        if (other->id != troop.id && !other->retired)
            names << other->name;
    QLineEdit* name = form.add(Text::tr("To"), "toName", new QLineEdit(Text::tr("Veterans")));
    auto* completer = new QCompleter(names, name);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    name->setCompleter(completer);
    QLineEdit* worth = form.add(Text::tr("Worth"), "worth", new QLineEdit);
    worth->setPlaceholderText(Text::tr("Optional, for a new line"));
    return [name, worth](Campaign& changed, const Movement& movement) -> Status {
        const auto typed = readDecimal(worth->text(), Text::tr("Worth"));
        WL_TRY(typed);
        WL_TRY(promote(changed, movement, name->text().trimmed(), *typed));
        return {};
    };
}

/// Only a faction that keeps a treasury is asked what its recruits cost.
Mover addCostField(DatedForm& form, const Campaign& campaign, ArmyId army) {
    const ArmyPositions positions(campaign);
    if (!SupplyAccounts(positions).balanceOf({.faction = positions.factionOf(army, campaign.today())}))
        return reinforce;
    QLineEdit* cost = form.add(fill(Text::tr("Cost in %1"), campaign.settings().war.coinUnit), "cost", new QLineEdit);
    cost->setPlaceholderText(Text::tr("Optional: the total for all of them"));
    return [cost](Campaign& changed, const Movement& movement) -> Status {
        const auto typed = readDecimal(cost->text(), Text::tr("The cost"));
        WL_TRY(typed);
        return recruit(changed, movement, typed->value_or(Decimal()));
    };
}

Mover addReturnFields(DatedForm& form, const Losses& away, QSpinBox* count) {
    struct Group {
        QString text;
        TroopChange kind;
        Count number;
    };
    std::vector<Group> groups{{Text::tr("The wounded (%1)"), TroopChange::Recovered, away.wounded},
                              {Text::tr("The captured (%1)"), TroopChange::Released, away.captured},
                              {Text::tr("The scattered (%1)"), TroopChange::Regrouped, away.scattered}};
    std::erase_if(groups, [](const Group& group) { return group.number <= 0; });
    QComboBox* who = form.add(Text::tr("From"), "returnKind", new QComboBox);
    QObject::connect(who, &QComboBox::currentIndexChanged, count, [count, groups](int index) {
        count->setValue(static_cast<int>(std::min(groups.at(index).number, limits::count)));
    });
    for (const Group& group : groups)
        who->addItem(fill(group.text, countText(group.number)));
    return [who, groups](Campaign& changed, const Movement& movement) -> Status {
        if (groups.empty())
            return fail(Text::tr("Nobody from this line is away."));
        return bringBack(changed, movement, groups.at(who->currentIndex()).kind);
    };
}

} // namespace

bool hasOtherArmy(const Campaign& campaign, ArmyId army) {
    return std::any_of(campaign.armies().begin(), campaign.armies().end(),
                       [&](const Army& other) { return !isRetired(campaign, other.id) && other.id != army; });
}

void askToMoveTroops(Workspace& workspace, TroopId troop, TroopMove move) {
    const RosterLine line = lineOf(workspace.campaign(), troop);
    const MoveWords words = wordsFor(move);
    const QString title = fill(words.title, line.troop.name);
    DatedForm form(workspace, title,
                   words.explanation + ' ' + fill(Text::tr("The line has %1 today."), countText(line.count)));
    QSpinBox* count = form.add(Text::tr("How many"), "count", makeSpinBox(1, mostTroops, {}, {}));

    Mover mover;
    switch (move) {
    case TroopMove::Reinforce: mover = addCostField(form, workspace.campaign(), line.troop.army); break;
    case TroopMove::Desert: mover = desert; break;
    case TroopMove::Promote: mover = addPromotionFields(form, workspace.campaign(), line.troop); break;
    case TroopMove::BringBack: mover = addReturnFields(form, line.away, count); break;
    case TroopMove::Transfer:
        mover = [to = form.addArmyChoice(Text::tr("To"), line.troop.army)](Campaign& changed,
                                                                           const Movement& movement) -> Status {
            WL_TRY(transfer(changed, movement, {to->currentData().toLongLong()}));
            return {};
        };
        break;
    }
    QLineEdit* note = form.add(Text::tr("Note"), "note", new QLineEdit);
    note->setPlaceholderText(Text::tr("Optional, for the ledger"));
    count->selectAll();
    count->setFocus();
    form.run(words.verb, [&](Day day) {
        count->interpretText();
        const Movement movement{troop, count->value(), day, note->text().trimmed()};
        return workspace.document().change(title, [&](Campaign& changed) { return mover(changed, movement); });
    });
}

void askToSplitArmy(Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    const QString title = fill(Text::tr("Split %1"), campaign.nameOf(army));
    DatedForm form(workspace, title, Text::tr("Name the new army, and say who marches with it. The rest stay."));
    QLineEdit* name = form.add(Text::tr("New army"), "name", new QLineEdit);

    auto* list = new QWidget;
    auto* rows = new QFormLayout(list);
    rows->setContentsMargins({});
    std::vector<std::pair<TroopId, QSpinBox*>> counts;
    for (const RosterLine& line : rosterOn(campaign, army, campaign.today()).lines) {
        QSpinBox* count = makeSpinBox(0, mostTroops, "splitCount", line.troop.name);
        count->setSuffix(' ' + fill(Text::tr("of %1"), countText(line.count)));
        auto* caption = new ElidingLabel(line.troop.name);
        caption->setMaximumWidth(theme::em(16));
        rows->addRow(caption, count);
        counts.emplace_back(line.troop.id, count);
    }
    std::vector<std::pair<HeroId, QCheckBox*>> heroes;
    for (const Hero& hero : heroesOn(campaign, army, campaign.today()))
        if (!hero.retired) {
            auto* goes = named(new QCheckBox(menuText(hero.name)), "splitHero", hero.name);
            rows->addRow(goes);
            heroes.emplace_back(hero.id, goes);
        }
    form.addWide(makeScrolling(list));

    form.run(Text::tr("Split"), [&](Day day) -> Status {
        std::vector<std::pair<TroopId, Count>> leaving;
        for (const auto& [troop, count] : counts)
            if (count->interpretText(); count->value() > 0)
                leaving.emplace_back(troop, count->value());
        std::vector<HeroId> leaders;
        for (const auto& [hero, goes] : heroes)
            if (goes->isChecked())
                leaders.push_back(hero);
        const Result<ArmyId> made = workspace.document().make(title, [&](Campaign& changed) {
            return splitArmy(changed, army, name->text().trimmed(), leaving, leaders, day);
        });
        WL_TRY(made);
        workspace.showArmy(*made);
        return {};
    });
}

void askToMergeArmy(Workspace& workspace, ArmyId army) {
    const QString title = fill(Text::tr("Merge %1"), workspace.campaign().nameOf(army));
    DatedForm form(workspace, title,
                   Text::tr("Its soldiers and heroes join the other army, and so do those who return later. It is then "
                            "retired, with its ledger and honours."));
    QComboBox* into = form.addArmyChoice(Text::tr("Into"), army);
    form.run(Text::tr("Merge"), [&](Day day) -> Status {
        const ArmyId kept{into->currentData().toLongLong()};
        WL_TRY(workspace.document().change(title,
                                           [&](Campaign& changed) { return mergeArmies(changed, kept, army, day); }));
        workspace.showArmy(kept);
        return {};
    });
}

void askToRedateEntry(Workspace& workspace, const TroopEntry& entry) {
    const Campaign& campaign = workspace.campaign();
    DatedForm form(workspace, Text::tr("Change the date"),
                   fill("%1: %2", campaign.nameOf(entry.troop), describe(campaign, entry)));
    form.date()->setDay(entry.day);
    form.run(Text::tr("Change"), [&workspace, id = entry.id](Day day) {
        return workspace.document().correct(Text::tr("Redate a ledger entry"),
                                            [&](Campaign& changed) { return redateEntry(changed, id, day); });
    });
}

} // namespace warledger
