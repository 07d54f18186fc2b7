#pragma once

#include "core/exchange/roster/TypedLine.h"
#include "ui/import/RowsModel.h"

#include <QDialog>

class QLineEdit;
class QPushButton;
class QTableView;

namespace warledger {

class ErrorLine;
class Workspace;

/// The catalogue, edited in place. Each change is stored at once, for every campaign.
class CatalogueDialog : public QDialog {
    Q_OBJECT
public:
    CatalogueDialog(Workspace& workspace, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void reload(const QString& current = {});
    void store(const ImportRow& before, const ImportRow& after);
    void addType();
    void askForAbilities();
    void removeSelected();
    QStringList selectedOwnNames() const;

    TypedArmour m_armour;
    RowsModel* m_model;
    QTableView* m_table;
    QLineEdit* m_search;
    QLineEdit* m_new;
    QPushButton* m_remove;
    ErrorLine* m_error;
};

} // namespace warledger
