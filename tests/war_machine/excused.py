"""The actions that the wars need not draw, and why."""

# By class name, or by the package that they are in.
CHANGE_NO_LEDGER = {
    "The games have purses and boards of their own": ["battles.games"],
    "Webhooks and posts only tell of what happened": ["battles.reports"],
    "The date is only for the story": ["SetCalendar", "TurnCalendarOff"],
    "It is only words": ["AddPost", "RemovePost", "AddWar", "EditWar", "NameWorld", "SetPhrase"],
    "It asks staff, or answers, and moves nothing": [
        *("AskForHouse", "DeclineHouse", "DisputeTally", "AnswerDispute"),
        *("DeclineDeclaration", "WithdrawDeclaration", "WithdrawPledge"),
    ],
    "Own columns are only words": [
        *("AddOwnColumn", "EditOwnColumn", "RemoveOwnColumn", "SetHouseNotes", "SetCharacterNotes"),
    ],
    "It only changes how things look": [
        *("UploadMapPicture", "RemoveMapPicture", "UploadSigil", "RemoveSigil", "RecolourShields"),
        *("UploadPortrait", "RemovePortrait", "UploadBanner", "RemoveBanner"),
    ],
    "It only makes or ends a link": ["InvitePlayer", "RevokeInvitation"],
    "A free roll settles nothing": ["battles.rolls"],
    "It only changes who may fight in a contest, or when": [
        *("PostponeTourney", "WithdrawFromTourney", "DeclineDuel"),
    ],
    "It only sets what a contest reads": [
        *("AddSkill", "EditSkill", "RemoveSkill", "SetRatings", "InjureCharacter", "HealInjury"),
    ],
    "It is a plot's words, or stops one before its next die": [
        *("WriteInPlot", "TellVictim", "OpenPlotToStaff", "CallOffPlot"),
        *("EditPlotStep", "RemovePlotStep"),
    ],
    "It only lets a roll be made, as Roll does": ["FightOn", "HaveItRolled", "SkipBeacon"],
    "It draws empty ground": [
        *("AddRegion", "AddPlace", "JoinPlaces", "RemoveRoad"),
        *("MovePlaces", "RemovePlace", "SetMapScale"),
    ],
    "It is AddPlace and AddCastle in one": ["AddPlaceOnMap"],
    "It only takes a member out, as SetHolders and Lend do": ["DeleteAccount"],
    "It only sets rules, as SetHouseRules does": [
        *("AddBonus", "EditBonus", "RemoveBonus", "LoadHouseRules"),
    ],
    "It sets what members see or may do": ["SetDeadline", "SetStaff", "ShowOdds"],
}


def is_excused(action):
    listed = [name for names in CHANGE_NO_LEDGER.values() for name in names]
    return any(it == action.__name__ or action.__module__.startswith(f"{it}.") for it in listed)
