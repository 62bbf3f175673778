"""The one reader of users' tables: rosters and scores, as people really save them."""
