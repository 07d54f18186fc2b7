#pragma once

#include "core/campaign/Document.h"

#include <QDialog>

class QCheckBox;
class QPlainTextEdit;
class QTabWidget;

namespace warledger {

class ErrorLine;

/// Where the GM reads a finished battle's tale and rewrites it, for either edition.
class TaleDialog : public QDialog {
    Q_OBJECT
public:
    TaleDialog(Document& document, BattleId battle, QWidget* parent = nullptr);

    void accept() override;
    void reject() override;

private:
    struct Edition {
        QPlainTextEdit* editor = nullptr;
        QString told;  ///< from the events
        QString shown; ///< when the dialog opened
    };
    void load();
    QString playersText() const;

    Document& m_document;
    BattleId m_id;
    std::optional<Battle> m_battle;
    Edition m_gm;
    Edition m_players;
    QTabWidget* m_tabs;
    QCheckBox* m_same;
    ErrorLine* m_error;
    bool m_outdated = false;
};

} // namespace warledger
