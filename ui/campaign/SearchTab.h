#pragma once

#include "core/campaign/War.h"
#include "ui/workspace/Page.h"

class QComboBox;
class QLineEdit;

namespace warledger {

class SheetView;

/// Finds battles, armies, heroes and notes as the GM types.
class SearchTab : public Page {
    Q_OBJECT
public:
    explicit SearchTab(Workspace& workspace, QWidget* parent = nullptr);

signals:
    void noteChosen(warledger::NoteId note);

protected:
    void refresh() override;

private:
    void openHit(qint64 row);

    QLineEdit* m_words;
    QComboBox* m_kind;
    SheetView* m_list;
    EmptyHint* m_empty;
    std::vector<SearchHit> m_hits;
};

} // namespace warledger
