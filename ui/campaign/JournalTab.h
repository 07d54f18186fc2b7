#pragma once

#include "ui/widgets/Draft.h"
#include "ui/workspace/Page.h"

class QCheckBox;

namespace warledger {

class DateField;
class NotesField;
class SheetView;
class TextField;

/// Dated notes, newest first. The form beside the list edits the chosen note in place, or makes a new one.
class JournalTab : public Page, public Draft {
    Q_OBJECT
public:
    explicit JournalTab(Workspace& workspace, QWidget* parent = nullptr);
    /// None for a new note. One that is being written is added first.
    void showNote(NoteId id);
    QStringList keep(Occasion occasion) override;

protected:
    void refresh() override;
    bool dependsOn(const ChangeSet& changes) const override;

private:
    void layOut();
    void fillForm();
    /// Does nothing for a new note, which is stored whole by add().
    Status edit(NoteId id, QWidget* field, const std::function<Status(Campaign&, JournalNote&)>& change);
    bool isWriting() const;
    /// The form is then empty, for the next.
    bool add(bool secret);
    void remove(NoteId id);

    SheetView* m_list;
    EmptyHint* m_empty;
    Card* m_form;
    DateField* m_date;
    TextField* m_place;
    NotesField* m_text;
    QCheckBox* m_secret;
    ErrorLine* m_error;
    QPushButton* m_add;
    QPushButton* m_new;
    QPushButton* m_remove;
    NoteId m_note;
    bool m_refreshing = false;
};

} // namespace warledger
