#include "core/base/Text.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Inputs.h"

#include <QRegularExpression>

namespace warledger {
namespace {

enum class Way : quint8 { In, Out };
enum class OtherParty : quint8 { None, Optional, Required };

/// A kind of entry as the form offers it, seen from the account that is chosen first.
struct DealingChoice {
    EntryKind kind;
    const char* text;
    Way way;
    OtherParty other;
};

constexpr std::array foodChoices{
    DealingChoice{EntryKind::Counted, QT_TRANSLATE_NOOP("Text", "Count: it has this much"), Way::In, OtherParty::None},
    DealingChoice{EntryKind::Resupply, QT_TRANSLATE_NOOP("Text", "Resupply"), Way::In, OtherParty::Optional},
    DealingChoice{EntryKind::Forage, QT_TRANSLATE_NOOP("Text", "Foraging"), Way::In, OtherParty::None},
    DealingChoice{EntryKind::Plunder, QT_TRANSLATE_NOOP("Text", "Plunder"), Way::In, OtherParty::Optional},
    DealingChoice{EntryKind::Smuggled, QT_TRANSLATE_NOOP("Text", "Smuggled through a siege"), Way::In,
                  OtherParty::Optional},
    DealingChoice{EntryKind::Transfer, QT_TRANSLATE_NOOP("Text", "Transfer to others"), Way::Out, OtherParty::Required},
    DealingChoice{EntryKind::Lost, QT_TRANSLATE_NOOP("Text", "Lost or spoiled"), Way::Out, OtherParty::None}};

constexpr std::array coinChoices{
    DealingChoice{EntryKind::Counted, QT_TRANSLATE_NOOP("Text", "Count: it has this much"), Way::In, OtherParty::None},
    DealingChoice{EntryKind::Received, QT_TRANSLATE_NOOP("Text", "Received"), Way::In, OtherParty::None},
    DealingChoice{EntryKind::Loot, QT_TRANSLATE_NOOP("Text", "Loot"), Way::In, OtherParty::Optional},
    DealingChoice{EntryKind::Ransom, QT_TRANSLATE_NOOP("Text", "Ransom received"), Way::In, OtherParty::Optional},
    DealingChoice{EntryKind::Spent, QT_TRANSLATE_NOOP("Text", "Spent"), Way::Out, OtherParty::None},
    DealingChoice{EntryKind::Recruiting, QT_TRANSLATE_NOOP("Text", "Recruiting"), Way::Out, OtherParty::None},
    DealingChoice{EntryKind::Ransom, QT_TRANSLATE_NOOP("Text", "Ransom paid"), Way::Out, OtherParty::Optional},
    DealingChoice{EntryKind::Transfer, QT_TRANSLATE_NOOP("Text", "Transfer to another faction"), Way::Out,
                  OtherParty::Required}};

class DealingForm : public Form {
public:
    DealingForm(Workspace& workspace, bool coin, AccountEntryId entry)
        : Form(workspace, coin ? Text::tr("Enter coin") : Text::tr("Enter food"), coin ? "coinForm" : "foodForm"),
          m_coin(coin), m_entry(entry), m_positions(campaign()), m_supplies(m_positions) {
        m_choices.assign(foodChoices.begin(), foodChoices.end());
        if (coin)
            m_choices.assign(coinChoices.begin(), coinChoices.end());
        listParties();
        m_whose = addParties(coin ? Text::tr("Faction") : Text::tr("Whose stores"), "whose", {});
        m_kind = add(Text::tr("What"), "kind", new QComboBox);
        for (const DealingChoice& choice : m_choices)
            m_kind->addItem(Text::tr(choice.text));
        m_other = addParties(Text::tr("From"), "other", Text::tr("Somebody else (not counted)"));
        m_amount = named(new QLineEdit, "amount", Text::tr("Amount"));
        m_amount->setPlaceholderText(coin ? QString() : Text::tr("1200, or 10 days"));
        const WarRules& rules = campaign().settings().war;
        addTogether(Text::tr("Amount"), {m_amount, new PlainLabel(coin ? rules.coinUnit : rules.foodUnit)});
        m_date = addDate(Text::tr("Date"), "date", campaign().today());
        m_note = addText(Text::tr("Note"), "note", Text::tr("Optional"));
        m_state = named(makeHint({}), "state", Text::tr("How the account stands"));
        addWide(m_state);
        connect(m_whose, &QComboBox::currentIndexChanged, this, [this] {
            proposeKind();
            showState();
        });
        connect(m_kind, &QComboBox::activated, this, [this] { m_isKindChosen = true; });
        connect(m_date, &DateField::dayEdited, this, [this] { showState(); });
        connect(m_kind, &QComboBox::currentIndexChanged, this, [this] { showKind(); });
    }

    void ask(const Account& account, const QString& faction) {
        select(m_whose, account, faction);
        proposeKind();
        if (const AccountEntry* entry = campaign().table<AccountEntry>().find(m_entry))
            showEntry(*entry);
        showKind();
        showState();
        (account || m_entry || !faction.isEmpty() ? static_cast<QWidget*>(m_amount) : m_whose)->setFocus();
        run(Text::tr("Enter"), [this](Campaign& war) { return enter(war); });
    }

private:
    struct Party {
        QString name;
        Account account; ///< none for a faction that has no row yet
        QColor colour;
    };

    void listParties() {
        const Campaign& war = campaign();
        const AccountEntry* entry = war.table<AccountEntry>().find(m_entry);
        if (m_coin) {
            for (const Faction* faction : factionsInOrder(war))
                m_parties.push_back({faction->name, {.faction = faction->id}, QColor(faction->colour)});
            return;
        }
        for (const Army& army : war.armies()) {
            if (!isRetired(war, army.id) || (entry && (entry->fromArmy == army.id || entry->toArmy == army.id)))
                m_parties.push_back({army.name, {.army = army.id}, QColor(army.colour)});
        }
        for (const Place& place : war.places())
            m_parties.push_back({fill(Text::tr("%1 (place)"), place.name), {.place = place.id}});
    }

    QComboBox* addParties(const QString& caption, const QString& objectName, const QString& nobody) {
        QComboBox* box = add(caption, objectName, new QComboBox);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        if (!nobody.isEmpty())
            box->addItem(nobody, -1);
        for (int at = 0; at < std::ssize(m_parties); ++at) {
            const Party& party = m_parties[at];
            box->addItem(party.colour.isValid() ? swatchIcon(party.colour) : theme::icon("map"), party.name, at);
        }
        return box;
    }

    Party partyOf(const QComboBox* box) const {
        const int at = box->count() == 0 ? -1 : box->currentData().toInt();
        return at < 0 ? Party() : m_parties[at];
    }

    void select(QComboBox* box, const Account& account, const QString& name = {}) {
        const auto party = std::ranges::find_if(m_parties, [&](const Party& one) {
            return account ? one.account == account : one.name.compare(name, Qt::CaseInsensitive) == 0;
        });
        box->setCurrentIndex(std::max(0, box->findData(static_cast<int>(party - m_parties.begin()))));
    }

    void showEntry(const AccountEntry& entry) {
        auto choice = std::ranges::find_if(m_choices, [&](const DealingChoice& one) {
            return one.kind == entry.kind && (one.way == Way::In ? entry.to() : entry.from());
        });
        if (choice == m_choices.end())
            choice = m_choices.insert(choice, {entry.kind, "", entry.to() ? Way::In : Way::Out, OtherParty::Optional});
        if (m_kind->count() < std::ssize(m_choices))
            m_kind->addItem(label(entry.kind));
        m_kind->setCurrentIndex(static_cast<int>(choice - m_choices.begin()));
        select(m_whose, choice->way == Way::In ? entry.to() : entry.from());
        select(m_other, choice->way == Way::In ? entry.from() : entry.to());
        m_amount->setText(toText(entry.amount));
        m_amount->selectAll();
        m_date->setDay(entry.day);
        m_note->setText(entry.note);
    }

    const DealingChoice& choice() const { return m_choices[m_kind->currentIndex()]; }

    /// An account begins with a count, and after that something usually comes in.
    void proposeKind() {
        if (!m_isKindChosen && !m_entry)
            m_kind->setCurrentIndex(m_supplies.balanceOf(partyOf(m_whose).account) ? 1 : 0);
    }

    void showKind() {
        showRow(m_other, choice().other != OtherParty::None);
        setCaption(m_other, choice().way == Way::In ? Text::tr("From") : Text::tr("To"));
    }

    void showState() {
        const Account account = partyOf(m_whose).account;
        const std::optional<Outlook> outlook = m_supplies.outlookOn(account, m_date->day());
        if (outlook)
            m_state->setText(fill(Text::tr("On that day it has %1, which changes by %2 a day."),
                                  amountText(campaign(), outlook->held, m_coin), amountText(outlook->daily)));
        else if (account.army)
            m_state->setText(fill(Text::tr("Its food is not counted until you enter some. It eats %1 a day."),
                                  amountText(campaign(), dailyFoodOf(campaign(), account.army, m_date->day()), false)));
        else
            m_state->setText(
                m_coin ? Text::tr("Its coin is not counted until you enter an amount, a wage or an income.")
                       : Text::tr("Its food is not counted until you enter some. It feeds the holder's armies there."));
    }

    Result<Account> accountIn(Campaign& war, const QComboBox* box) const {
        const Party party = partyOf(box);
        if (!m_coin)
            return party.account;
        return factionNamed(war, party.name).map([](FactionId faction) { return Account{.faction = faction}; });
    }

    /// "10 days" is ten days' food for whoever eats from the stores that receive it.
    Result<Decimal> typedAmount(const Campaign& war, const Account& eater, Day day) {
        static const QRegularExpression inDays(R"(^(\d{1,5}) ?d(?:ays?)?$)", QRegularExpression::CaseInsensitiveOption);
        const auto match = inDays.match(m_amount->text().simplified());
        if (m_amount->text().trimmed().isEmpty())
            return at(m_amount, Result<Decimal>(fail(Text::tr("Type an amount."))));
        if (m_coin || !match.hasMatch())
            return amountIn(m_amount);
        const Decimal daily = dailyFoodOf(war, eater, day);
        if (daily == Decimal())
            return at(m_amount,
                      Result<Decimal>(fail(Text::tr("Nobody eats from these stores that day, so type an amount."))));
        return daily * match.captured(1).toInt();
    }

    Status enter(Campaign& war) {
        const AccountEntry* old = campaign().table<AccountEntry>().find(m_entry);
        war.erase<AccountEntry>(m_entry);
        const Result<Account> whose = accountIn(war, m_whose);
        const Result<Account> other = choice().other == OtherParty::None ? Account() : accountIn(war, m_other);
        const Result<Day> day = dayIn(m_date);
        WL_TRY(whose);
        WL_TRY(other);
        WL_TRY(day);
        if (!*whose)
            return at(m_whose, Status(fail(Text::tr("Muster an army first."))));
        if (*whose == *other || (choice().other == OtherParty::Required && !*other))
            return at(m_other, Status(fail(Text::tr("Choose somebody else."))));
        const auto [from, to] = choice().way == Way::In ? std::pair(*other, *whose) : std::pair(*whose, *other);
        const Result<Decimal> amount = typedAmount(war, to ? to : from, *day);
        WL_TRY(amount);
        WL_TRY(at(m_amount, enterDealing(war, {choice().kind, *amount, from, to, *day, m_note->text().trimmed()},
                                         old ? old->sequence : 0)));
        return {};
    }

    bool m_coin;
    bool m_isKindChosen = false;
    AccountEntryId m_entry;
    ArmyPositions m_positions;
    SupplyAccounts m_supplies;
    std::vector<DealingChoice> m_choices;
    std::vector<Party> m_parties;
    QComboBox* m_whose;
    QComboBox* m_kind;
    QComboBox* m_other;
    QLineEdit* m_amount;
    DateField* m_date;
    QLineEdit* m_note;
    PlainLabel* m_state;
};

} // namespace

void askForFood(Workspace& workspace, const Account& account, AccountEntryId entry) {
    DealingForm(workspace, false, entry).ask(account, {});
}

void askForCoin(Workspace& workspace, const QString& faction, AccountEntryId entry) {
    DealingForm(workspace, true, entry).ask({}, faction);
}

} // namespace warledger
