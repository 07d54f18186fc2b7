#include "ui/setup/CircumstancesCard.h"

#include "core/base/Text.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/CampaignCircumstances.h"
#include "core/view/Words.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FlowLayout.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>

namespace warledger {

CircumstancesCard::CircumstancesCard(Document& document, Plan& plan)
    : Card(tr("Circumstances")), m_document(document), m_plan(plan),
      m_open(makeButton(tr("Choose"), "showCircumstances", "check")), m_contents(new QWidget), m_grid(new QGridLayout),
      m_hint(makeHint(tr("Make a bonus or penalty of your own, such as “Driving rain: −2”. You can then tick it in any "
                         "set-up, or give it to a place."))),
      m_error(new ErrorLine) {
    setObjectName("circumstancesCard");
    m_open->setCheckable(true);
    m_open->setAccessibleName(tr("Choose circumstances"));
    addHeaderWidget(m_open);
    QPushButton* add = makeButton(tr("New circumstance…"), "newCircumstance", "add");
    connect(add, &QPushButton::clicked, this, [this] { askForCircumstance(this, m_document, m_plan, {}); });
    auto* column = new QVBoxLayout(m_contents);
    column->setContentsMargins({});
    column->addLayout(m_grid);
    column->addWidget(m_hint);
    column->addWidget(m_error);
    column->addWidget(add, 0, Qt::AlignLeft);
    m_grid->setVerticalSpacing(theme::em(0.25));
    for (const auto& [position, stretch] : {std::pair(0, 3), std::pair(1, 6), std::pair(2, 2), std::pair(3, 2)})
        m_grid->setColumnStretch(position, stretch);
    body()->addWidget(m_contents);
    m_contents->hide();
    connect(m_open, &QPushButton::toggled, this, [this](bool shown) {
        m_contents->setVisible(shown);
        if (shown)
            emit opened();
    });
}

std::vector<CircumstancesCard::Offer> CircumstancesCard::offers() const {
    const BattleSetup& setup = m_plan.setup();
    const System system = setup.system;
    const auto effectOf = [system](const std::vector<CircumstanceEffect>& effects) {
        const QString text = effectsText(effects, system);
        return text.isEmpty() ? fill(tr("No effect in a %1 yet"), system->names.battle) : capitalised(text);
    };
    std::vector<Offer> all;
    for (const ShippedCircumstance& one : system->circumstances) {
        const auto has = [&](Side side) { return sideField(setup.sides[side], system, one.key).toBool(); };
        all.push_back({one.key,
                       one.name,
                       one.effect(setup.houseRules),
                       {has(FirstSide), has(SecondSide)},
                       [one, system](BattleSetup& changed, Side side, bool on) -> Status {
                           WL_TRY(one.isForBoth ? setSideField(changed.sides[foeOf(side)], system, one.key, on)
                                                : Status());
                           return setSideField(changed.sides[side], system, one.key, on);
                       }});
    }
    const auto offer = [&](const CampaignCircumstance& one, const QString& key, PerSide<bool> ticked) {
        all.push_back(
            {key, one.name, effectOf(one.effects), ticked,
             [one](BattleSetup& changed, Side side, bool on) {
                 if (one.id)
                     setCircumstance(changed, one, side, on);
                 else if (std::erase(changed.circumstances, BattleCircumstance{one.name, side, one.effects}) == 0)
                     changed.circumstances.push_back({one.name, side, one.effects});
                 return Status();
             },
             one.id});
    };
    for (const CampaignCircumstance& one : m_plan.campaign().table<CampaignCircumstance>())
        offer(one, fill("circumstance%1.", one.id.value),
              {hasCircumstance(setup, one.id, FirstSide), hasCircumstance(setup, one.id, SecondSide)});
    // A battle that came from a file may have some that the campaign does not.
    for (const BattleCircumstance& one : setup.circumstances) {
        if (!one.origin)
            offer({{}, one.name, one.effects}, fill("fromFile%1.", all.size()),
                  {one.side == FirstSide, one.side == SecondSide});
    }
    return all;
}

void CircumstancesCard::makeRows() {
    clearLayout(m_grid);
    m_rows.clear();
    for (const Side side : bothSides) {
        m_grid->addWidget(m_sideNames[side] = new ElidingLabel({}, TextRole::Small, Tone::Muted), 0, 2 + side);
        m_sideNames[side]->setVisible(!m_offers.empty());
    }
    for (int line = 1; const Offer& offer : m_offers) {
        Row row{new ElidingLabel, makeHint({})};
        m_grid->addWidget(row.name, line, 0);
        m_grid->addWidget(row.effect, line, 1);
        for (const Side side : bothSides) {
            QCheckBox* box = row.boxes[side] = named(new QCheckBox, sideKey(qPrintable(offer.key), side), offer.name);
            connect(box, &QCheckBox::clicked, this, [this, side, position = m_rows.size()](bool on) {
                const Offer chosen = m_offers[position];
                if (!m_error->check(m_plan.edit(tr("Change the circumstances"),
                                                [&](BattleSetup& setup) { return chosen.tick(setup, side, on); })))
                    refresh();
            });
            m_grid->addWidget(box, line, 2 + side);
        }
        if (offer.id) {
            QPushButton* edit = makeIconButton("edit", tr("Edit this circumstance"), offer.key + "edit");
            connect(edit, &QPushButton::clicked, this,
                    [this, id = offer.id] { askForCircumstance(this, m_document, m_plan, id); });
            m_grid->addWidget(edit, line, 4);
        }
        m_rows.push_back(row);
        ++line;
    }
}

void CircumstancesCard::refresh() {
    const std::vector<Offer> before = std::exchange(m_offers, offers());
    if (!m_sideNames[FirstSide] || !std::ranges::equal(before, m_offers, {}, &Offer::key, &Offer::key))
        makeRows();
    QStringList ticked;
    for (std::size_t position = 0; position < m_offers.size(); ++position) {
        const Offer& offer = m_offers[position];
        m_rows[position].name->setText(offer.name);
        m_rows[position].effect->setText(offer.effect);
        for (const Side side : bothSides) {
            m_rows[position].boxes[side]->setChecked(offer.ticked[side]);
            m_rows[position].boxes[side]->setAccessibleName(
                fill("%1: %2", sideTitle(m_plan.setup(), side), offer.name));
        }
        if (offer.ticked[FirstSide] != offer.ticked[SecondSide])
            ticked << fill("%1 (%2)", offer.name,
                           sideTitle(m_plan.setup(), offer.ticked[FirstSide] ? FirstSide : SecondSide));
        else if (offer.ticked[FirstSide])
            ticked << offer.name;
    }
    for (const Side side : bothSides)
        m_sideNames[side]->setText(sideTitle(m_plan.setup(), side));
    m_hint->setVisible(std::ranges::none_of(m_offers, [](const Offer& offer) { return bool(offer.id); }));
    const QString title =
        m_plan.setup().system->circumstances.empty() ? tr("Your own circumstances") : tr("Circumstances");
    setHeading(ticked.isEmpty() ? fill(tr("%1: none"), title) : joinedInOrder(QStringList{title} + ticked, " · "));
}

} // namespace warledger
