#pragma once

#include "ui/workspace/Page.h"

class QCheckBox;

namespace warledger {

class DateField;
class NotesField;
class SheetView;
class TextField;

/// Dated notes, newest first. The form beside the list edits the chosen note in place, or makes a new one.
class JournalTab : public Page {
    Q_OBJECT
public:
    explicit JournalTab(Workspace& workspace, QWidget* parent = nullptr);
    /// None for a new note.
    void showNote(NoteId id);

protected:
    void refresh() override;
    bool dependsOn(const ChangeSet& changes) const override;

private:
    void layOut();
    void fillForm();
    /// Does nothing for a new note, which is stored whole by add().
    void edit(NoteId id, QWidget* field, const std::function<Status(Campaign&, JournalNote&)>& change);
    void add();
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
