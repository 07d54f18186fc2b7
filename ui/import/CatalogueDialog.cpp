#include "ui/import/CatalogueDialog.h"

#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/import/ImportDialog.h"
#include "ui/widgets/AbilityDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/Workspace.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTableView>
#include <QTimer>

#include <set>

namespace warledger {

CatalogueDialog::CatalogueDialog(Workspace& workspace, QWidget* parent) : QDialog(parent) {
    setObjectName("catalogueDialog");
    QVBoxLayout* layout = makeDialogLayout(this, tr("Troop catalogue"));
    layout->addWidget(
        makeHint(tr("These types are offered as you type a troop’s name, in every campaign. Type over a "
                    "built-in one to make your own version of it. Armies keep the figures that they have.")));
    m_search = makeSearchField(tr("Search by name or group"), "catalogueSearch");
    QPushButton* bestiary = makeButton(tr("&Import a bestiary…"), "catalogueImport", "import");
    m_remove = makeButton(tr("&Remove"), "catalogueRemove", "remove");
    auto* tools = new QHBoxLayout;
    layout->addLayout(tools);
    tools->addWidget(m_search, 1);
    QPushButton* abilities = makeButton(tr("A&bilities…"), "catalogueAbilities");
    connect(abilities, &QPushButton::clicked, this, &CatalogueDialog::askForAbilities);
    tools->addWidget(abilities);
    tools->addWidget(bestiary);
    tools->addWidget(m_remove);

    m_armour = typedArmourOf(workspace.campaign().settings());
    m_model = new RowsModel(false, false, {m_armour.descending, m_armour.base}, this);
    m_table = makeRowsTable(m_model, "catalogueTable", tr("Troop types"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    layout->addWidget(m_table, 1);

    m_new = named(new QLineEdit, "catalogueNew", tr("A new troop type"));
    m_new->setPlaceholderText(tr("A new type: its name, or a line such as Bog lurkers: AC 14, HD 2, ML 8"));
    QPushButton* add = makeButton(tr("&Add"), "catalogueAdd", "add");
    auto* adding = new QHBoxLayout;
    layout->addLayout(adding);
    adding->addWidget(m_new, 1);
    adding->addWidget(add);
    PlainLabel* doubts = makeHint({});
    doubts->setObjectName("catalogueDoubts");
    layout->addWidget(doubts);
    layout->addWidget(m_error = new ErrorLine);
    addDialogButtons(this, tr("Done"), false);

    const auto showRemove = [this] { m_remove->setEnabled(!selectedOwnNames().isEmpty()); };
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, showRemove);
    connect(m_model, &RowsModel::modelReset, m_remove, [this] { m_remove->setEnabled(false); });
    connect(m_search, &QLineEdit::textChanged, m_model, &RowsModel::setSearch);
    connect(m_model, &RowsModel::refused, this, [this](const QString& why) { m_error->showError(why); });
    connect(m_model, &RowsModel::edited, this, &CatalogueDialog::store);
    connect(m_new, &QLineEdit::textChanged, doubts, [this, doubts](const QString& typed) {
        const auto line = readTypedTroop(typed, Catalogue::current(), m_armour);
        doubts->setText(line ? line->warnings.join(' ') : QString());
    });
    connect(m_new, &QLineEdit::returnPressed, this, &CatalogueDialog::addType);
    connect(add, &QPushButton::clicked, this, &CatalogueDialog::addType);
    connect(m_remove, &QPushButton::clicked, this, &CatalogueDialog::removeSelected);
    connect(bestiary, &QPushButton::clicked, this, [this, &workspace] {
        ImportDialog dialog(workspace, {}, this);
        dialog.sendToCatalogue();
        dialog.exec();
        reload();
    });
    resizeDialog(this, 62, 46);
    reload();
    m_error->check(Catalogue::load());
}

void CatalogueDialog::keyPressEvent(QKeyEvent* event) {
    // Enter ends an edit or adds a type here, and must not close the dialog as well.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

void CatalogueDialog::reload(const QString& current) {
    const int column = std::max(m_table->currentIndex().column(), 0);
    const Catalogue& catalogue = Catalogue::current();
    std::vector<RowsModel::Entry> entries;
    int wanted = -1;
    for (const TroopType& type : catalogue.types()) {
        const int position = static_cast<int>(entries.size());
        wanted = type.name == current ? position : wanted;
        entries.push_back({{.source = position, .troop = {.name = type.name, .stats = type.stats}},
                           false,
                           dotted({catalogue.isOwn(entries.size()) ? fill(tr("%1 (yours)"), type.group) : type.group,
                                   abilityNames(type.stats.abilities)})});
    }
    m_model->setEntries(std::move(entries));
    m_table->setCurrentIndex(m_model->index(m_model->rowOfSource(wanted), column));
}

void CatalogueDialog::store(const ImportRow& before, const ImportRow& after) {
    const Catalogue& catalogue = Catalogue::current();
    const TroopType* namesake = catalogue.find(after.name());
    const TroopType* old = catalogue.find(before.name());
    const bool isTaken = namesake && namesake != old && namesake->name.compare(after.name(), Qt::CaseInsensitive) == 0;
    const bool stored =
        m_error->check(isTaken ? fail(fill(tr("The catalogue already has %1."), namesake->name))
                               : Catalogue::store({{after.name(), old ? old->group : tr("Other"), after.troop.stats}},
                                                  {before.name()}));
    // Later, since the table is still closing its editor.
    QTimer::singleShot(0, this, [this, name = stored ? after.name() : before.name()] { reload(name); });
}

void CatalogueDialog::askForAbilities() {
    if (!m_table->currentIndex().isValid())
        return m_error->showError(tr("Select a troop type first."));
    const TroopType type = Catalogue::current().types()[m_model->entryAt(m_table->currentIndex().row()).row.source];
    const auto store = [this, type](const Abilities& abilities) -> Status {
        TroopType changed = type;
        changed.stats.abilities = abilities;
        if (changed != type)
            WL_TRY(Catalogue::store({changed}));
        reload(type.name);
        return {};
    };
    (new AbilityDialog(type.name, AbilityOwner::Troops, type.stats.abilities, {}, store, this))->open();
}

void CatalogueDialog::addType() {
    const auto line = readTypedTroop(m_new->text(), Catalogue::current(), m_armour);
    if (!m_error->check(line, m_new))
        return;
    const ImportedTroop& troop = line->row.troop;
    if (const TroopType* known = Catalogue::current().find(troop.name);
        known && known->name.compare(troop.name, Qt::CaseInsensitive) == 0)
        return m_error->showError(
            fill(tr("The catalogue already has %1. Type over its figures to change it."), known->name), m_new);
    if (!m_error->check(Catalogue::store({{troop.name, tr("Other"), troop.stats}}), m_new))
        return;
    m_new->clear();
    m_search->clear();
    reload(troop.name);
}

QStringList CatalogueDialog::selectedOwnNames() const {
    std::set<QString> names;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            if (const ImportRow& type = m_model->entryAt(row).row; Catalogue::current().isOwn(type.source))
                names.insert(type.name());
    return {names.begin(), names.end()};
}

void CatalogueDialog::removeSelected() {
    const QStringList names = selectedOwnNames();
    const QString question = names.size() == 1 ? fill(tr("Remove %1 from your catalogue?"), names.first())
                                               : fill(tr("Remove %1 troop types from your catalogue?"), names.size());
    if (confirm(this, question, tr("No army changes. A built-in type of the same name comes back."), tr("Remove")) &&
        m_error->check(Catalogue::store({}, names)))
        reload();
}

} // namespace warledger
