#include "ui/setup/SideRules.h"
#include "core/battle/Circumstances.h"
#include "core/forecast/Forecast.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/rated/Wording.h"
#include "ui/fight/SumView.h"
#include "ui/preferences/Preferences.h"
#include "ui/setup/FormParts.h"
#include "ui/systems/rated/SystemUi.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Inputs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace warledger::rated {
namespace {

/// The first choices of how a side is rated. The classes follow.
enum Method : quint8 { WorkedOut, Typed, FirstClass };

/// A side's general, rating and circumstances, and its sums line by line. What a quick battle can do without is folded
/// away.
class RatedSideRules : public SideRules {
    Q_DECLARE_TR_FUNCTIONS(RatedSideRules)

public:
    RatedSideRules(Plan& plan, Side side);

private:
    void showPlan();
    const RatedSide& own() const { return ours().options.get<RatedSide>(); }
    const RatedRules& rules() const { return rulesOf(plan().setup()); }
    /// Adds a list of the enum's values, each with its bonus under the battle's rules.
    template <class Enum>
    void addBonuses(QFormLayout* form, const QString& key, const QString& title) {
        const RuleField field{
            .key = key, .title = title, .options = optionsFor<Enum>([](Enum one) { return label(one); })};
        onRefresh([this, box = qobject_cast<QComboBox*>(addField(form, field, editLabel()))] {
            for (const Enum one : allOf<Enum>())
                box->setItemText(static_cast<int>(one), withBonus(one, rules()));
        });
    }
    static QString editLabel() { return tr("Change the rating of %1"); }
    void edit(QWidget* field, const std::function<void(RatedSide&)>& edit) {
        change(fill(editLabel(), ours().name), field, [&](BattleSide& side) { edit(side.options.edit<RatedSide>()); });
    }
    TextField* makeTyped(const char* key, const QString& name,
                         const std::function<Status(RatedSide&, const QString&)>& read);
    QPushButton* makeFold(const char* key, QWidget* contents);
    QLayout* makeMethod();
    QWidget* makeRecord();
    QWidget* makeCircumstances();
    void showSums();
    void showLossOdds();

    QComboBox* m_general = makePost(&BattleSide::general, "ratedGeneral", tr("General"));
    QComboBox* m_method = makeChoice(sideKey("rating", side()), tr("Rating"));
    QSpinBox* m_typed = makeSpinBox(0, mostBasicRating, sideKey("basicRating", side()), tr("Basic rating"));
    QWidget* m_record = makeRecord();
    QPushButton* m_showRecord = makeFold("showRecord", m_record);
    QWidget* m_circumstances = makeCircumstances();
    QPushButton* m_showCircumstances = makeFold("showCircumstances", m_circumstances);
    std::array<PlainLabel*, 3> m_titles{};
    std::array<SumView*, 3> m_sums{};
    PlainLabel* m_lossOdds = new PlainLabel({}, TextRole::Small, Tone::Muted);
};

RatedSideRules::RatedSideRules(Plan& plan, Side side) : SideRules(id, plan, side) {
    onRefresh([this] { showPlan(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.25));
    column->addLayout(makeMethod());
    m_showRecord->setText(tr("Training and record"));
    auto* folds = new QHBoxLayout;
    folds->addWidget(m_showRecord);
    folds->addWidget(m_showCircumstances);
    column->addLayout(folds);
    column->addWidget(errorLine());
    column->addWidget(m_record);
    column->addWidget(m_circumstances);
    const std::array keys{"basicWorking", "battleWorking", "situationWorking"};
    for (std::size_t sum = 0; sum < keys.size(); ++sum) {
        column->addWidget(m_titles[sum] = new ElidingLabel({}, TextRole::Strong));
        column->addWidget(m_sums[sum] = new SumView(sideKey(keys[sum], side), TextRole::Small));
    }
    m_lossOdds->setObjectName(sideKey("lossOdds", side));
    m_lossOdds->setWordWrap(true);
    column->addWidget(m_lossOdds);
    connect(&Preferences::instance(), &Preferences::changed, this,
            [this] { m_lossOdds->setVisible(Preferences::instance().showOdds()); });
}

TextField* RatedSideRules::makeTyped(const char* key, const QString& name,
                                     const std::function<Status(RatedSide&, const QString&)>& read) {
    auto* field = named(new TextField, sideKey(key, side()), name);
    connect(field, &TextField::committed, this, [this, field, read](const QString& text) {
        RatedSide typed = own();
        if (const Status good = read(typed, text); !good)
            return settle(good, field);
        edit(field, [&](RatedSide& changed) { changed = typed; });
    });
    return field;
}

QPushButton* RatedSideRules::makeFold(const char* key, QWidget* contents) {
    QPushButton* button = makeButton({}, sideKey(key, side()));
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    contents->hide();
    connect(button, &QPushButton::toggled, contents, &QWidget::setVisible);
    return button;
}

QLayout* RatedSideRules::makeMethod() {
    m_method->addItems({tr("Worked out"), tr("Typed")});
    for (const ForceClass one : allOf<ForceClass>()) {
        m_method->addItem({});
        onRefresh([this, one] {
            m_method->setItemText(FirstClass + static_cast<int>(one),
                                  fill("%1 (%2)", capitalised(label(one)), rules().ratingOf(one)));
        });
    }
    m_method->setToolTip(
        tr("Have the basic rating worked out, or just pick a class. The army keeps it for later battles."));
    connect(m_method, &QComboBox::activated, this, [this](int method) {
        edit(m_method, [&](RatedSide& changed) {
            changed.drill.basicRating = method == Typed ? std::optional(m_typed->value()) : std::nullopt;
            changed.drill.forceClass =
                method >= FirstClass ? std::optional(static_cast<ForceClass>(method - FirstClass)) : std::nullopt;
        });
    });
    connect(m_typed, &QSpinBox::valueChanged, this,
            [this](int rating) { edit(m_typed, [&](RatedSide& changed) { changed.drill.basicRating = rating; }); });
    auto* grid = new QGridLayout;
    grid->addWidget(makeCaption(tr("General"), m_general), 0, 0);
    grid->addWidget(m_general, 0, 1);
    grid->addWidget(makeCaption(tr("Rating"), m_method), 0, 2);
    grid->addWidget(m_method, 0, 3);
    grid->addWidget(m_typed, 1, 3);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
    return grid;
}

QWidget* RatedSideRules::makeRecord() {
    TextField* generalship =
        makeTyped("generalship", tr("General's level + Int, Wis, Cha"), [](RatedSide& typed, const QString& text) {
            return readWhole(text, tr("The general's figure")).map([&](std::optional<int> value) {
                typed.generalship = value;
            });
        });
    TextField* officers =
        makeTyped("officerLevel", tr("Officers' mean level"), [](RatedSide& typed, const QString& text) {
            return readDecimal(text, tr("The officers' level")).map([&](std::optional<Decimal> value) {
                typed.drill.officerLevel = value.value_or(Decimal());
            });
        });
    officers->setToolTip(tr("Officers count only where there is one to every 40 troops."));
    TextField* meanHd = makeTyped("meanHd", tr("Troops' mean HD"), [](RatedSide& typed, const QString& text) {
        return readDecimal(text, tr("The mean HD")).map([&](std::optional<Decimal> value) { typed.meanHd = value; });
    });
    onRefresh([=, this] {
        generalship->setPlaceholderText(toText(generalshipOf(plan().setup(), side())));
        generalship->showValue(own().generalship ? toText(*own().generalship) : QString());
        officers->showValue(toText(own().drill.officerLevel));
        meanHd->setPlaceholderText(toText(meanHdOf(plan().setup().forces, side())));
        meanHd->showValue(own().meanHd ? toText(*own().meanHd) : QString());
    });
    constexpr int mostChampions = 1'000'000;
    auto* record = new QWidget;
    auto* form = new QFormLayout(record);
    form->setContentsMargins({});
    form->setVerticalSpacing(theme::em(0.2));
    const auto addTyped = [form](TextField* field) {
        form->addRow(makeCaption(field->accessibleName(), field), field);
    };
    addTyped(generalship);
    QWidget* champions =
        addField(form, {.key = "past.champions", .title = tr("Champions"), .most = mostChampions}, editLabel());
    onRefresh([this, caption = qobject_cast<QLabel*>(form->labelForField(champions))] {
        caption->setText(fill(tr("Champions, of level %1 or more"), rules().championsLevel));
    });
    addTyped(officers);
    addTyped(meanHd);
    for (const RuleField& field : std::vector<RuleField>{
             {.key = "past.victories", .title = tr("Victories in ten years"), .most = mostWeeks},
             {.key = "past.routs", .title = tr("Routs in ten years"), .most = mostWeeks},
             {.key = "drill.trainingWeeks", .title = tr("Weeks of training this year"), .most = mostWeeks},
             {.key = "drill.weeksWithGeneral", .title = tr("Of those, with the general"), .most = mostWeeks},
             {.key = "drill.monthsTogether", .title = tr("Months kept together"), .most = mostWeeks}})
        addField(form, field, editLabel());
    addBonuses<Weapons>(form, "drill.weapons", tr("Weapons"));
    for (const RuleField& field : std::vector<RuleField>{{"drill.secondWeapon", tr("A second weapon as good")},
                                                         {"drill.goodArmour", tr("Good armour: chain mail or better")},
                                                         {"drill.kindred", tr("All elves, or all dwarves")}})
        addField(form, field, editLabel());
    return record;
}

QWidget* RatedSideRules::makeCircumstances() {
    auto* all = new QWidget;
    auto* form = new QFormLayout(all);
    form->setContentsMargins({});
    form->setVerticalSpacing(0);
    std::optional<Group> last;
    for (const Circumstance one : allOf<Circumstance>()) {
        auto* box = named(new QCheckBox, sideKey(qPrintable(enumKey(one)), side()), capitalised(label(one)));
        box->setToolTip(explanation(one));
        connect(box, &QCheckBox::clicked, this, [this, box, one](bool on) {
            edit(box, [&](RatedSide& changed) { tick(changed.circumstances, one, on); });
        });
        onRefresh([this, box, one] {
            box->setText(withBonus(one, rules()));
            box->setChecked(has(own().circumstances, one));
        });
        const bool opens = std::exchange(last, groupOf(one)) != groupOf(one);
        form->addRow(new PlainLabel(opens ? capitalised(label(groupOf(one))) : QString(), TextRole::Body, Tone::Muted),
                     box);
    }
    QWidget* besieged = makeField({"besieged", tr("Stays inside, besieged")}, editLabel());
    onRefresh([this, besieged] {
        besieged->setToolTip(
            fill(tr("It counts %1 times for numbers, takes %2 losses, and neither retreats nor routs."),
                 rules().garrisonCountsAs, fractionText(rules().garrisonLosses)));
    });
    form->addRow(makeCaption(tr("Siege"), besieged), besieged);
    auto* weeks = qobject_cast<QSpinBox*>(
        makeField({.key = "siegeWeeks", .title = tr("Weeks of besieging"), .most = mostWeeks}, editLabel()));
    onRefresh(
        [weeks] { weeks->setSuffix(weeks->value() == 1 ? tr(" week of besieging") : tr(" weeks of besieging")); });
    form->addRow(QString(), weeks);
    auto* spared = qobject_cast<QCheckBox*>(makeField({"past.spared", tr("Spared by this foe")}, editLabel()));
    onRefresh(
        [this, spared] { spared->setText(fill(tr("Spared by this foe %1"), signedText(rules().sparedPenalty))); });
    form->addRow(makeCaption(tr("Mercy"), spared), spared);
    addBonuses<Fatigue>(form, "past.fatigue", tr("Fatigue"));
    return all;
}

void RatedSideRules::showPlan() {
    const Drill& drill = own().drill;
    showPost(m_general, ours().general, tr("Nobody"));
    m_method->setCurrentIndex(drill.forceClass    ? FirstClass + static_cast<int>(*drill.forceClass)
                              : drill.basicRating ? Typed
                                                  : WorkedOut);
    m_typed->setVisible(drill.basicRating.has_value());
    m_showRecord->setEnabled(m_method->currentIndex() == WorkedOut);
    if (!m_showRecord->isEnabled())
        m_showRecord->setChecked(false);
    const auto ticked = std::ssize(own().circumstances);
    m_showCircumstances->setText(ticked > 0 ? fill(tr("Circumstances (%1)"), ticked) : tr("Circumstances"));

    showSums();
    showLossOdds();
}

void RatedSideRules::showSums() {
    const BattleSetup& setup = plan().setup();
    const Rating rating = rate(setup, setup.forces)[side()];
    showValue(m_typed, rating.basic.total);
    std::vector<SumLine> steps = workingOf(rating.battle, setup, setup.forces, side());
    std::erase_if(steps, [](const SumLine& step) { return step.isBase; });
    std::vector<SumLine> situation = linesOf(rating.situation);
    int bonus = rating.battle.total + rating.situation.total;
    std::vector<SideModifier> given = own().modifiers;
    for (const auto& [name, added] : circumstanceModifiers(setup)) {
        if (added.modifier.side == side())
            given.push_back({name, added.modifier.value});
    }
    for (const SideModifier& modifier : given) {
        situation.push_back({modifier.label, modifier.value});
        bonus += modifier.value;
    }
    m_titles[0]->setText(fill(tr("Basic rating %1: %2"), rating.basic.total, label(rating.forceClass)));
    m_sums[0]->setFigures(m_method->currentIndex() == WorkedOut ? workingOf(rating.basic, setup, setup.forces, side())
                                                                : std::vector<SumLine>());
    m_titles[1]->setText(fill(tr("Battle rating %1"), rating.battle.total));
    m_sums[1]->setFigures(steps);
    m_titles[2]->setText(fill(tr("With the situation, %1 %2"), rules().dice.toString(), signedText(bonus)));
    m_sums[2]->setFigures(situation);
    setFigure(fill("%1 %2", rules().dice.toString(), signedText(bonus)));
}

void RatedSideRules::showLossOdds() {
    QStringList bands;
    if (const Result<Battle> battle = Battle::begin(plan().setup())) {
        for (const auto& [share, chance] : lossChances(stateOf(*battle), side()))
            bands << fill(tr("%1 lost: %2"), share == 0 ? tr("none") : shareText(share), percentText(chance))
                         .replace(' ', QChar::Nbsp);
    }
    m_lossOdds->setText(bands.isEmpty() ? QString()
                                        : fill(tr("The chance of each loss. %1"), capitalised(dotted(bands))));
    m_lossOdds->setVisible(Preferences::instance().showOdds());
}

} // namespace

SideRules* makeSideRules(Plan& plan, Side side) {
    return new RatedSideRules(plan, side);
}

} // namespace warledger::rated
