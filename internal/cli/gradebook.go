package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gridbook/internal/grade"
	"gridbook/internal/text"
)

func gradebookCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "gradebook DIR...",
		Short: "Join the marks of several lessons",
		Long: `Gradebook joins the folders that grade wrote into one sheet and one page: students
against lessons, with totals, and what is still to be marked. It runs no code.`,
		Example: `  gridbook gradebook marks/week1 marks/week2    # to gradebook.csv and gradebook.html
  gridbook gradebook marks -o reports           # every lesson in marks`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error {
			if out == "" {
				return usagef("found an empty -o, expected a folder for the gradebook")
			}
			r, err := grade.WriteGradebook(dirs, out)
			if err != nil {
				return err
			}
			fmt.Printf("Joined the marks of %s in %s.\n",
				text.Count(r.Students, "student"), text.Count(r.Lessons, "lesson"))
			if r.Unmarked > 0 {
				fmt.Printf("Something is still to be marked for %s.\n", text.Count(r.Unmarked, "student"))
			}
			if r.Noted > 0 {
				fmt.Printf("Read the note in %s.\n", text.Count(r.Noted, "row"))
			}
			for _, path := range r.Files {
				fmt.Println(path)
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", ".", "write the gradebook to `DIR`")
	return cmd
}
