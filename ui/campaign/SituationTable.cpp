#include "ui/campaign/SituationTable.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/war/Orders.h"

#include <QMenu>

namespace warledger {

SheetCell amountCell(const std::optional<ReserveView>& reserve) {
    return reserve ? SheetCell{.text = reserve->amount, .tip = reserve->amount + '\n' + reserve->working.join('\n')}
                   : SheetCell();
}

SheetCell lastsCell(const std::optional<ReserveView>& reserve) {
    if (!reserve)
        return {};
    return {.text = capitalised(reserve->lasts),
            .tone = reserve->low ? Tone::Danger : Tone::Ink,
            .icon = reserve->low ? "warning" : "",
            .tip = capitalised(reserve->lasts) + '\n' + reserve->working.join('\n')};
}

SituationTable::SituationTable(Workspace& workspace)
    : SheetView(new SheetModel, TableUse::Reading, 2), m_workspace(workspace) {
    named(this, "situation", tr("Where everyone is"));
    sheet()->setColumns({{tr("Army")},
                         {tr("Troops"), {}, Qt::AlignRight},
                         {tr("Where")},
                         {tr("Food")},
                         {tr("Lasts"), tr("At today’s headcount")}});
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, this, &SituationTable::offerOrders);
    connect(this, &SheetView::opened, this, [this] { offerOrders(visualRect(currentIndex()).bottomLeft()); });
}

bool SituationTable::tellsAnything(const SituationView& war) {
    return !war.sieges.empty() || std::ranges::any_of(war.places, [](const PlaceSituation& place) {
        return place.food.has_value();
    }) || std::ranges::any_of(war.armies, [](const ArmySituation& army) { return army.food || !army.where.isEmpty(); });
}

void SituationTable::showWar(const SituationView& war) {
    m_isGms = war.audience == Audience::Gm;
    // A place's row has the negative of its id.
    std::vector<SheetRow> rows;
    for (const SiegeSituation& siege : war.sieges)
        rows.push_back({-siege.placeId.value,
                        {{.text = siege.place, .icon = "battles"},
                         {},
                         {.text = siege.text, .tone = Tone::Accent, .tip = siege.text},
                         amountCell(siege.food),
                         lastsCell(siege.food)}});
    for (const ArmySituation& army : war.armies)
        rows.push_back({army.id.value,
                        {{.text = army.name, .swatch = army.colour, .tip = army.name + '\n' + army.faction},
                         {army.headcount.text()},
                         {.text = army.where.isEmpty() ? tr("nowhere yet") : army.where,
                          .isDefault = army.where.isEmpty(),
                          .tip = army.where},
                         amountCell(army.food),
                         lastsCell(army.food)}});
    for (const PlaceSituation& place : war.places) {
        if (place.food && !place.besieged)
            rows.push_back(
                {-place.id.value,
                 {{.text = place.name, .icon = "map"},
                  {},
                  {.text = place.holder.isEmpty() ? tr("Held by nobody") : fill(tr("Held by %1"), place.holder),
                   .tone = Tone::Muted},
                  amountCell(place.food),
                  lastsCell(place.food)}});
    }
    const bool hasFood =
        std::ranges::any_of(rows, [](const SheetRow& row) { return !row.cells.back().text.isEmpty(); });
    sheet()->setRows(std::move(rows));
    setColumnHidden(3, !hasFood);
    setColumnHidden(4, !hasFood);
    fit();
}

void SituationTable::addOrders(QMenu* menu) const {
    const Campaign& campaign = m_workspace.campaign();
    Workspace* workspace = &m_workspace;
    if (const ArmyId army{currentId()}; campaign.find(army)) {
        addArmyOrders(menu, m_workspace, army);
        menu->addAction(tr("Open the army"), workspace, [workspace, army] { workspace->showArmy(army); });
    } else if (const PlaceId place{-currentId()}; campaign.find(place)) {
        addPlaceOrders(menu, m_workspace, place);
    }
}

void SituationTable::offerOrders(QPoint where) {
    if (!m_isGms)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addOrders(menu);
    menu->popup(viewport()->mapToGlobal(where));
}

} // namespace warledger
