- date: 2026-02-24
  speaker: Pia Sorn
  institut: Sea Institute
  title: Marshes in winter
  mood: calm
  paper: Marshes of the inner sea
