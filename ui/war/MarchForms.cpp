#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Marches.h"
#include "core/view/Words.h"
#include "ui/war/Form.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Inputs.h"

#include <QBoxLayout>
#include <QFormLayout>

namespace warledger {
namespace {

/// Proposes the arrival as the GM types, until the GM types an arrival.
class MarchForm : public Form {
public:
    MarchForm(Workspace& workspace, const MarchRequest& request)
        : Form(workspace, request.retreatsFrom ? Text::tr("Retreat") : Text::tr("Order a march"), "marchForm"),
          m_request(request), m_war(campaign()) {
        const MarchOrder* old = campaign().table<MarchOrder>().find(request.replaces);
        m_war.erase<MarchOrder>(request.replaces);
        m_positions.emplace(m_war);
        m_army = addArmies(Text::tr("Army"), "army", old ? old->army : request.army);
        m_army->setEnabled(!old && !request.retreatsFrom);
        m_from = addPlaces(Text::tr("From"), "from", {}, Text::tr("Where it is now, if that matters"));
        m_goal = addPlaces(Text::tr("To"), "goal", old ? old->stops.back().place : request.goal);
        m_ways = new QWidget;
        (new QVBoxLayout(m_ways))->setContentsMargins({});
        add(Text::tr("By way of"), "ways", m_ways);
        for (std::size_t stop = 0; old && stop + 1 < std::min<std::size_t>(old->stops.size(), mostWays); ++stop)
            addWay(old->stops[stop].place);
        addWay({});
        m_byWater = addCheck(Text::tr("By water, where that is quicker"), "byWater", old && old->byWater);
        showRow(m_byWater, hasWaterRoutes(m_war));
        m_pace = named(new QLineEdit, "pace", Text::tr("Pace"));
        addTogether(Text::tr("Pace"),
                    {m_pace, new PlainLabel(fill(Text::tr("%1 a day"), m_war.settings().war.distanceUnit))});
        m_departs = addDate(Text::tr("Sets out"), "departs", m_war.today());
        m_turns = addCheck(Text::tr("Break off its present march on that day"), "turns",
                           request.turns || request.retreatsFrom || old);
        m_legs = new QWidget;
        (new QFormLayout(m_legs))->setContentsMargins({});
        add(Text::tr("How many days"), "legs", m_legs);
        m_arrives = addDate(Text::tr("Arrives"), "arrives", m_war.today() + 1);
        m_askedArrival = addOptionalDate(Text::tr("Or it arrives"), "arrives",
                                         old ? std::optional(old->stops.back().day) : std::nullopt,
                                         Text::tr("A date, or +3 for three days later"));
        m_stopsClock =
            addCheck(Text::tr("Tick it to have Next event stop when this army arrives"), "stops", !old || !old->quiet);
        m_working = named(makeHint({}), "working", Text::tr("How the arrival is worked out"));
        m_working->setAlignment(Qt::AlignTop);
        m_working->setMinimumHeight(theme::em(6));
        addWide(m_working);

        showArmy();
        if (old) {
            m_request.retreatsFrom = old->battle;
            m_departs->setDay(old->day);
            propose();
            m_isTyped = m_arrives->day() != old->stops.back().day;
            m_arrives->setDay(old->stops.back().day);
        }
        connect(m_army, &QComboBox::currentIndexChanged, this, [this] { showArmy(); });
        for (const QComboBox* box : {m_from, m_goal})
            connect(box, &QComboBox::currentTextChanged, this, [this] { propose(); });
        connect(m_byWater, &QCheckBox::toggled, this, [this] { propose(); });
        connect(m_pace, &QLineEdit::textChanged, this, [this] { propose(); });
        connect(m_departs, &DateField::dayEdited, this, [this] { propose(); });
        connect(m_arrives, &DateField::dayEdited, this, [this] {
            m_isTyped = true;
            showPlan();
        });
        (request.army || old ? m_goal : m_army)->setFocus();
    }

    Status order(Campaign& war) {
        war.erase<MarchOrder>(m_request.replaces);
        const Result<Day> departs = dayIn(m_departs);
        WL_TRY(departs);
        const Result<MarchPlan> plan = planIn(war);
        WL_TRY(plan);
        const Result<Day> arrives = plan->unknown.empty() ? dayIn(m_arrives) : askedArrival(war, *plan);
        WL_TRY(arrives);
        QWidget* arrival = plan->unknown.empty() ? m_arrives : m_askedArrival;
        const auto stops = at(arrival, arrivingOn(plan->stops, *departs, *arrives));
        WL_TRY(stops);
        WL_TRY(at(m_departs, orderMarch(war,
                                        {m_request.replaces, army(), *departs, *stops, 0, m_request.retreatsFrom,
                                         m_byWater->isChecked(), !m_stopsClock->isChecked()},
                                        m_turns->isChecked())));
        return {};
    }

private:
    static constexpr std::size_t mostWays = 8;
    static constexpr qsizetype mostLegsAsked = 4; ///< beyond which only the arrival is asked for

    ArmyId army() const { return chosenId<ArmyId>(m_army); }

    /// There is always one empty field, for the next.
    void addWay(PlaceId place) {
        QComboBox* box = named(makePlaces(place, Text::tr("The quickest way")), "way", Text::tr("By way of"));
        m_ways->layout()->addWidget(box);
        setTabOrder(m_stops.empty() ? m_goal : m_stops.back(), box);
        m_stops.push_back(box);
        connect(box, &QComboBox::currentTextChanged, this, [this, box](const QString& text) {
            if (box == m_stops.back() && !text.isEmpty() && m_stops.size() < mostWays) {
                addWay({});
                m_stops.back()->lineEdit()->setPlaceholderText(Text::tr("And then by way of"));
            }
            propose();
        });
    }

    void showArmy() {
        const MarchOrder* present = m_positions->marchOn(army(), m_war.today());
        m_departs->setDay(
            m_request.departs.value_or(present && !m_request.turns ? present->stops.back().day : m_war.today()));
        const Army* row = m_war.find(army());
        const QSignalBlocker quiet(m_pace);
        m_pace->setText(row && row->pace ? toText(*row->pace) : QString());
        m_pace->setPlaceholderText(toText(m_war.settings().war.pace));
        propose();
    }

    /// A field for each leg of unknown length. Those of legs that are still there keep what was typed.
    void askForLegs(const Campaign& war, const std::vector<MarchPlan::UnknownLeg>& legs) {
        QStringList names;
        for (const MarchPlan::UnknownLeg& leg : legs)
            names << war.nameOf(leg.to);
        names.removeDuplicates();
        if (names.size() > mostLegsAsked)
            names.clear();
        auto* rows = qobject_cast<QFormLayout*>(m_legs->layout());
        std::erase_if(m_legDays, [&](const auto& asked) {
            if (!names.contains(asked.first))
                rows->removeRow(asked.second);
            return !names.contains(asked.first);
        });
        QWidget* before = m_turns;
        for (const QString& name : names) {
            if (!m_legDays.contains(name)) {
                const QString caption = fill(Text::tr("to %1"), name);
                m_legDays[name] = named(new QLineEdit, "legDays", fill(Text::tr("Days to %1"), name));
                rows->insertRow(static_cast<int>(names.indexOf(name)), new PlainLabel(cutTo(caption, 30)),
                                m_legDays[name]);
                connect(m_legDays[name], &QLineEdit::textChanged, this, [this] { propose(); });
            }
            setTabOrder(std::exchange(before, m_legDays[name]), m_legDays[name]);
        }
        showRow(m_legs, !names.isEmpty());
        setCaption(m_askedArrival, names.isEmpty() ? Text::tr("Arrives") : Text::tr("Or it arrives"));
    }

    Result<Day> askedArrival(const Campaign& war, const MarchPlan& plan) {
        const auto typed = optionalDay(m_askedArrival, m_departs->day());
        WL_TRY(typed);
        if (*typed)
            return **typed;
        const QString place = war.nameOf(plan.unknown.front().to);
        return at(m_legDays.contains(place) ? m_legs : m_askedArrival,
                  Result<Day>(fail(fill(m_legDays.contains(place)
                                            ? Text::tr("Say how many days it takes to %1, or when the army arrives.")
                                            : Text::tr("The distance to %1 is unknown. Say when the army arrives."),
                                        place))));
    }

    /// The days that are typed for a whole route are stored with it, so that they are asked for only once.
    Result<MarchPlan> planWithLegs(Campaign& war, const std::vector<PlaceId>& places) {
        MarchChoices choices{m_byWater->isChecked()};
        const ArmyPositions positions(war);
        const auto plan = [&] {
            return at(m_goal, planMarch(positions, army(), m_departs->day(), places, paceOf(war, army()), choices));
        };
        Result<MarchPlan> first = plan();
        WL_TRY(first);
        m_unknown = first->unknown;
        for (const MarchPlan::UnknownLeg& leg : first->unknown) {
            const auto field = m_legDays.find(war.nameOf(leg.to));
            if (field == m_legDays.end())
                continue;
            const auto days = at(m_legs, readDecimal(field->second->text(), Text::tr("The days")));
            WL_TRY(days);
            if (!*days)
                continue;
            if (**days <= Decimal())
                return at(m_legs, Result<MarchPlan>(fail(Text::tr("The days must be more than 0."))));
            choices.legDays[leg.to] = **days;
            if (const Route* route = war.table<Route>().find(leg.route)) {
                Route timed = *route;
                timed.days = **days;
                war.put(timed);
            }
        }
        return choices.legDays.empty() ? first : plan();
    }

    /// Also stores the pace and whatever places are new.
    Result<MarchPlan> planIn(Campaign& war) {
        if (!war.find(army()))
            return at(m_army, Result<MarchPlan>(fail(Text::tr("Muster an army first."))));
        const Day departs = m_departs->day();
        const Result<PlaceId> from = placeIn(war, m_from, false);
        WL_TRY(from);
        if (*from && !m_positions->positionOn(army(), departs))
            WL_TRY(moveArmy(war, army(), *from, std::min(departs, war.today())));
        std::vector<PlaceId> places;
        for (QComboBox* box : m_stops) {
            const Result<PlaceId> place = placeIn(war, box, false);
            WL_TRY(place);
            if (*place)
                places.push_back(*place);
        }
        const Result<PlaceId> goal = placeIn(war, m_goal);
        WL_TRY(goal);
        places.push_back(*goal);
        const auto pace = at(m_pace, readDecimal(m_pace->text(), Text::tr("The pace")));
        WL_TRY(pace);
        Army paced = *war.find(army());
        paced.pace = *pace;
        war.put(paced);
        WL_TRY(at(m_pace, validatePace(paceOf(war, army()))));
        return planWithLegs(war, places);
    }

    void propose() {
        m_isTyped = false;
        showPlan();
    }

    void showPlan() {
        const Day departs = m_departs->day();
        const Position here = m_positions->positionOn(army(), departs);
        showRow(m_from, !here);
        showRow(m_turns, m_positions->marchOn(army(), departs) != nullptr);
        QStringList lines;
        if (here)
            lines << fill(Text::tr("It sets out %1."),
                          here.place() ? fill(Text::tr("from %1"), m_war.nameOf(here.to)) : describe(m_war, here));
        Campaign trial = m_war;
        m_unknown.clear();
        const Result<MarchPlan> plan = planIn(trial);
        askForLegs(trial, m_unknown);
        const bool isAsking = plan ? !plan->unknown.empty() : !m_unknown.empty();
        showRow(m_arrives, !isAsking);
        showRow(m_askedArrival, isAsking);
        if (plan) {
            constexpr qsizetype mostLegs = 4;
            if (!m_isTyped)
                m_arrives->setDay(std::min(plan->stops.back().day, latestDay));
            lines << plan->working.mid(0, mostLegs);
            if (plan->working.size() > mostLegs)
                lines << fill(Text::tr("And %1 more."), plan->working.size() - mostLegs);
            lines << plan->warnings;
            for (const Place& place : trial.places()) {
                if (!m_war.find(place.id))
                    lines << fill(Text::tr("%1 is a new place."), place.name);
            }
            if (!isAsking)
                lines << foodWarning(trial, plan->stops);
        }
        m_working->setText(lines.join('\n').trimmed());
    }

    QString foodWarning(Campaign trial, const std::vector<Waypoint>& planned) const {
        const Day departs = m_departs->day();
        const auto stops = arrivingOn(planned, departs, m_arrives->day());
        if (trial.table<AccountEntry>().isEmpty() || !stops || !orderMarch(trial, {{}, army(), departs, *stops}, true))
            return {};
        const ArmyPositions positions(trial);
        for (const DaySpan& want : SupplyAccounts(positions).wantOf({.army = army()})) {
            if (want.ends > departs && want.begins < m_arrives->day())
                return fill(Text::tr("Its food runs out on the way, on %1."),
                            trial.dateText(std::max(want.begins, departs)));
        }
        return {};
    }

    MarchRequest m_request;
    Campaign m_war; ///< without the order that is being corrected
    std::optional<ArmyPositions> m_positions;
    QComboBox* m_army;
    QComboBox* m_from;
    QComboBox* m_goal;
    QWidget* m_ways;
    std::vector<QComboBox*> m_stops;
    QLineEdit* m_pace;
    DateField* m_departs;
    QCheckBox* m_turns;
    QCheckBox* m_byWater;
    QWidget* m_legs;
    std::vector<MarchPlan::UnknownLeg> m_unknown; ///< of the last plan, before any days that are typed
    std::map<QString, QLineEdit*> m_legDays;      ///< by the name of the place that the leg leads to
    DateField* m_arrives;
    QLineEdit* m_askedArrival; ///< in its place, while there is nothing to work it out from
    QCheckBox* m_stopsClock;
    PlainLabel* m_working;
    bool m_isTyped = false;
};

} // namespace

void askToMarch(Workspace& workspace, const MarchRequest& request) {
    MarchForm form(workspace, request);
    form.run(Text::tr("March"), [&form](Campaign& war) { return form.order(war); });
}

void askToPlaceArmy(Workspace& workspace, ArmyId army) {
    Form form(workspace, fill(Text::tr("Put %1 at a place"), workspace.campaign().nameOf(army)), "placingForm",
              Text::tr("It is there at once, and gives up any march."));
    QComboBox* where = form.addPlaces(Text::tr("Place"), "place", {});
    DateField* date = form.addDate(Text::tr("From"), "date", form.campaign().today());
    form.run(Text::tr("Put it there"), [&](Campaign& war) -> Status {
        const Result<PlaceId> place = form.placeIn(war, where);
        WL_TRY(place);
        return form.dayIn(date).and_then([&](Day day) { return moveArmy(war, army, *place, day); });
    });
}

void haltArmy(Workspace& workspace, ArmyId army) {
    workspace.check(workspace.document().change(fill(Text::tr("Halt %1"), workspace.campaign().nameOf(army)),
                                                [army](Campaign& war) { return haltMarch(war, army, war.today()); }));
}

void askForScale(Workspace& workspace, QPointF from, QPointF to, double aspect) {
    Form form(workspace, Text::tr("Set the map's scale"), "scaleForm", Text::tr("How long is the line that you drew?"));
    auto* distance = named(new QLineEdit, "distance", Text::tr("Distance"));
    auto* unit =
        named(new QLineEdit(form.campaign().settings().war.distanceUnit), "unit", Text::tr("Unit of distance"));
    form.addTogether(Text::tr("Distance"), {distance, unit});
    if (const auto known = distanceBetween(form.campaign(), {.point = from}, {.point = to}))
        distance->setPlaceholderText(fill(Text::tr("%1, at the present scale"), distanceText(form.campaign(), *known)));
    distance->setFocus();
    form.run(Text::tr("Set"), [&](Campaign& war) -> Status {
        const auto typed = form.at(distance, readDecimal(distance->text(), Text::tr("The distance")));
        WL_TRY(typed);
        Settings settings = war.settings();
        settings.war.distanceUnit = unit->text().simplified();
        WL_TRY(form.at(unit, validateName(settings.war.distanceUnit)));
        war.put(settings);
        return form.at(distance, setScale(war, from, to, aspect, typed->value_or(Decimal())));
    });
}

} // namespace warledger
