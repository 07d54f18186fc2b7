// A rule-set battle in words: its log, its table of rolls and the moments of its tale.

#include "core/base/Text.h"
#include "core/systems/custom/System.h"
#include "core/systems/custom/View.h"
#include "core/view/Narrator.h"
#include "core/view/tale/TaleRecorder.h"

#include <QRegularExpression>

namespace warledger::custom {
namespace {

using ruleset::Telling;

/// A line is told unless it is only about those who are hidden, or gives the figures of one.
bool isSeen(const event::LineSaid& said, const Forces& forces, const BattleSecrets& secrets) {
    if (said.secret && !(said.who ? secrets.showsStatistics(sideOf(forces, *said.who)) : secrets.isGm()))
        return false;
    const bool hidesWho = said.who && hides(secrets, *said.who);
    const bool hidesWhom = said.whom && hides(secrets, *said.whom);
    const bool namesWhom = said.whom && said.text.contains("{whom}");
    return hidesWho ? namesWhom && !hidesWhom && !said.text.contains(QRegularExpression("[0-9]")) : true;
}

class RuleSetNarrator : public Narrator {
public:
    explicit RuleSetNarrator(const ViewInProgress& subject) : Narrator(subject), m_rules(*stateOf(m_battle).rules) {
        while (tellRound<OwnActions, OwnEvents>([this](const auto& fact) { this->tell(fact); })) {
        }
    }

private:
    Name nameIn(const Party& party) const { return nameOf(m_secrets, party); }

    Line lineOf(const Party& party, Happening what, const QString& text, bool withSum = false) const {
        return {what, custom::sideOf(m_forces, party), hides(m_secrets, party) ? QString() : QString(nameIn(party)),
                text, withSum};
    }

    QString withNames(const event::LineSaid& said) const {
        static const QRegularExpression blank("\\{(who|whom|side|foe)\\}");
        const Party who = said.who.value_or(Party());
        const Side side = custom::sideOf(m_forces, who);
        QString pattern = m_secrets.clean(said.text).replace('%', QStringLiteral("\uFF05"));
        std::vector<Name> names;
        for (auto match = blank.match(pattern); match.hasMatch(); match = blank.match(pattern)) {
            const QString word = match.captured(1);
            names.push_back(nameIn(word == "who"    ? who
                                   : word == "whom" ? said.whom.value_or(Party())
                                                    : Party{word == "side" ? side : foeOf(side)}));
            pattern.replace(match.captured(), '%' + toText(names.size()));
        }
        std::vector<Filling> fillings;
        std::ranges::transform(names, std::back_inserter(fillings), [](const Name& name) { return fillingOf(name); });
        QString text = fillNames(pattern, fillings, true);
        return text.replace(QStringLiteral("\uFF05"), "%");
    }

    void tell(const Entry& entry) {
        m_sum.clear();
        m_isWorded =
            entry.find<event::LineSaid>() || entry.action.is<action::Begin, action::Reinforce, action::SetTrack>();
    }

    void tell(const event::RollMade& made) {
        if (hides(m_secrets, made.by))
            return;
        const QString name = m_secrets.clean(made.name);
        const QString what = made.target ? fill(Text::tr("%1 against %2"), name, nameIn(*made.target)) : name;
        const QString working = workingOf(made, m_forces, m_secrets);
        m_round->rolls.push_back({custom::sideOf(m_forces, made.by), nameIn(made.by), what, working, made.degree});
        m_sum = working.isEmpty() ? working : fill("%1, %2", name, working);
        // The sum goes with the sentence that tells of its result, if there is one.
        const std::vector<Event>& events = m_entry->events;
        const auto own = std::ranges::find(events, &made, [](const Event& one) { return one.as<event::RollMade>(); });
        const auto* said = own + 1 < events.end() ? own[1].as<event::LineSaid>() : nullptr;
        if (said && (said->who == made.by || said->whom == made.by) && isSeen(*said, m_forces, m_secrets))
            return;
        m_sum = working;
        say(lineOf(made.by, Happening::Routine,
                   made.degree.isEmpty() ? fill(Text::tr("%1 rolled for %2."), nameIn(made.by), what)
                                         : fill(Text::tr("%1 rolled for %2: %3."), nameIn(made.by), what, made.degree),
                   true));
        m_sum.clear();
    }

    void tell(const event::LineSaid& said) {
        if (!isSeen(said, m_forces, m_secrets))
            return;
        const Happening what = said.as == Telling::Routine ? Happening::Routine
                               : said.as == Telling::Blow  ? Happening::Blow
                               : said.as == Telling::Deed  ? Happening::Deed
                               : said.as >= Telling::Fled  ? Happening::Fall
                                                           : Happening::Morale;
        const QString text = withNames(said);
        const Line line = said.who ? lineOf(*said.who, what, text, true) : Line{.what = what, .text = text};
        what == Happening::Routine ? say(line) : relate(line);
        if (what == Happening::Deed)
            m_round->lines.back().brief =
                text.section('!', 0, 0).size() < text.size() - 1 ? text.section('!', 0, 0) : QString();
        m_sum.clear();
    }

    void tell(const event::ActionTaken& taken) {
        const auto* given = acting<action::TakeAction>();
        if (hides(m_secrets, taken.by) || (taken.worded && !(given && given->anyway)) ||
            (taken.secret && !m_secrets.showsStatistics(custom::sideOf(m_forces, taken.by))))
            return;
        const QString action = m_secrets.clean(taken.action);
        say(lineOf(taken.by, Happening::Routine,
                   taken.target
                       ? fill(Text::tr("%1 chose “%2”, against %3."), nameIn(taken.by), action, nameIn(*taken.target))
                       : fill(Text::tr("%1 chose “%2”."), nameIn(taken.by), action)));
    }

    void tell(const event::AnswerGiven& given) {
        if (!hides(m_secrets, given.by))
            relate(lineOf(
                given.by, Happening::Blow,
                fill("%1: %2 %3.", nameIn(given.by), m_secrets.clean(given.question), ruleset::figureOf(given.value))));
    }

    /// A rule set need word nothing: what changes on a card is then told as it stands.
    void tell(const event::FieldChanged& changed) {
        const State& state = stateOf(m_battle);
        for (std::size_t at = 0; !m_isWorded && at < changed.numbers.size(); ++at) {
            const NumberChange& change = changed.numbers[at];
            if (!change.member)
                continue;
            const ruleset::Member& member = state.field.member(*change.member);
            const Party party = state.partyOf(*change.member);
            const std::vector<ruleset::Quantity>& shown = m_rules.sheets[member.kind].shown;
            const auto track = std::ranges::find(shown, change.name, &ruleset::Quantity::key);
            if (hides(m_secrets, party))
                continue;
            if (party.unit && change.name == "out" && change.value != 0)
                relate(lineOf(party, Happening::Fall, fill(Text::tr("%1 left the field."), nameIn(party))));
            else if (track != shown.end() && track->full && m_secrets.showsStatistics(member.side))
                relate(lineOf(party, Happening::Blow,
                              fill("%1: %2 %3.", nameIn(party), track->title, track->text(change.value))));
        }
    }

    void tell(const action::SetTrack& set) {
        if (!hides(m_secrets, set.of) && m_secrets.showsStatistics(custom::sideOf(m_forces, set.of)))
            say(lineOf(set.of, Happening::Note,
                       fill(Text::tr("The GM set “%1” to %2 for %3."), ruleset::spaced(set.track), set.value,
                            nameIn(set.of))));
    }

    template <class Other>
    void tell(const Other& /*other*/) {}

    const RuleSet& m_rules;
    bool m_isWorded = false; ///< the entry in hand has sentences of its own, or needs none
};

Actor actorOf(const std::optional<Party>& party) {
    return party && party->unit ? Actor(*party->unit) : party && party->hero ? Actor(*party->hero) : Actor();
}

void noteLine(TaleRecorder& recorder, const event::LineSaid& said) {
    using Told = Moment::Kind;
    if (!said.who || !isSeen(said, recorder.battle().forces(), recorder.secrets()))
        return;
    const Side side = sideOf(recorder.battle().forces(), *said.who);
    const bool byFoe = said.whom && sideOf(recorder.battle().forces(), *said.whom) != side;
    if (!said.tale.isEmpty() || said.as == Telling::Deed) {
        QString wordings = recorder.secrets().clean(said.tale.isEmpty() ? said.text : said.tale);
        if (said.who->side)
            wordings.replace("{who}", "{side}");
        if (said.whom && said.whom->side)
            wordings.replace("{whom}", byFoe ? "{foe}" : "{side}");
        recorder.note({.kind = Told::Own,
                       .side = side,
                       .who = actorOf(said.who),
                       .whom = actorOf(said.whom),
                       .wordings = wordings});
    } else if (said.as >= Telling::Fled && said.who->unit) {
        recorder.note({said.as == Telling::Fled ? Told::Drove : Told::Slew, foeOf(side),
                       byFoe && said.whom->unit ? actorOf(said.whom) : Actor(), *said.who->unit});
    } else if (said.as == Telling::Stood) {
        recorder.note({Told::Stood, side});
    }
}

/// From 0 to 1, by what anybody on the field could see.
PerSide<double> sufferingOf(const State& state, const Battle& battle, const BattleSecrets& secrets) {
    Machine machine(*state.rules, state.field);
    PerSide<double> suffered{};
    PerSide<double> seen{};
    for (UnitIx unit; const int member : state.field.byPosition[Roller::Unit]) {
        constexpr Count parts = 100;
        if (const Side side = state.field.member(member).side;
            !secrets.hides(unit) && battle.forces().units[unit].count() > 0) {
            suffered[side] +=
                state.field.isOut(member) ? 1 : static_cast<double>(machine.lossOf(member, parts)) / parts;
            ++seen[side];
        }
        ++unit;
    }
    return {suffered[FirstSide] / std::max(1.0, seen[FirstSide]),
            suffered[SecondSide] / std::max(1.0, seen[SecondSide])};
}

} // namespace

void narrate(const ViewInProgress& subject) {
    const RuleSetNarrator told(subject);
}

void recountBattle(TaleRecorder& recorder) {
    State state = emptyStateOf(recorder.battle().setup());
    recorder.read([&](const Entry& /*entry*/, const Event& event) {
        foldInto(state, event);
        if (const auto* said = event.as<event::LineSaid>())
            noteLine(recorder, *said);
        else if (event.is<event::FieldChanged>() && state.round > 0 && !state.ending && state.wait < 0)
            recorder.weigh(sufferingOf(state, recorder.battle(), recorder.secrets()));
    });
}

} // namespace warledger::custom
