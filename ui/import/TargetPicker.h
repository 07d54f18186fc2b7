#pragma once

#include "core/exchange/roster/Roster.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace warledger {

class Workspace;

/// Lets the GM choose where an import's rows go, and adds them there.
class TargetPicker : public QWidget {
    Q_OBJECT
public:
    enum class Target : quint8 { Army, NewArmy, AsNamed, Catalogue };

    TargetPicker(Workspace& workspace, ArmyId army, QWidget* parent = nullptr);

    Target target() const;
    /// Gives the army that all the rows will join, which is empty if there is no one such army.
    QString armyName() const;
    void choose(Target target);
    /// A suggestion is ignored once the GM has made a choice of their own.
    void suggest(Target target);
    void suggestName(const QString& name);
    /// Gives the field for a new army's name, or null if none is wanted.
    QLineEdit* nameField() const;

    /// Gives the check box for updating heroes who are in the campaign already, for the dialog to lay out.
    QCheckBox* updateOffer() const { return m_update; }
    /// Shows the offer if it concerns any of these heroes, and returns how many it would update.
    int offerUpdates(const std::vector<ImportRow>& heroes);

    /// Adds the rows as one step of undo, and says so in the window. `group` is their group in the catalogue.
    Status add(const std::vector<ImportRow>& rows, const QString& group);

signals:
    void changed();

private:
    Status addToCatalogue(const std::vector<ImportRow>& rows, const QString& group);
    Status addToCampaign(const std::vector<ImportRow>& rows);

    Workspace& m_workspace;
    QComboBox* m_target;
    QLineEdit* m_newName;
    QCheckBox* m_update;
    bool m_chosen = false;
};

} // namespace warledger
